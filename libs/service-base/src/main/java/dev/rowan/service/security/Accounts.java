package dev.rowan.service.security;

import dev.rowan.contracts.access.Grants;
import dev.rowan.contracts.spec.SpecObject;
import dev.rowan.engine.error.RowanException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The users and roles, as the settings and one version of the users file give them. */
record Accounts(Map<String, User> users, Map<String, Grants> roles) {
    static final Accounts BUILT_IN =
            new Accounts(Map.of(), Map.of("rowan-admin", Grants.ALL, "rowan-reader", Grants.READER));

    private static final String GRANTS = "read write admin lookups external";
    private static final String BCRYPT = "\\$2[aby]\\$(0[4-9]|1[0-6])\\$[./0-9A-Za-z]{53}";

    record User(String passwordHash, Grants grants) {}

    static Accounts parse(byte[] yaml) {
        SpecObject file = new SpecObject(treeOf(yaml), "").allow("users roles");
        Map<String, Grants> roles = new HashMap<>(BUILT_IN.roles);
        SpecObject givenRoles = file.objectOrEmpty("roles");
        for (String name : givenRoles.json().propertyNames()) {
            roles.put(name, grantsIn(givenRoles.object(name).allow(GRANTS)));
        }
        Map<String, User> users = new HashMap<>();
        SpecObject givenUsers = file.objectOrEmpty("users");
        for (String name : givenUsers.json().propertyNames()) {
            if (name.contains(":") || !givenUsers.json().get(name).isObject()) {
                throw RowanException.invalid("Each user needs a name without a colon, and below it a password");
            }
            users.put(name, user(givenUsers.object(name).allow("password roles " + GRANTS), roles));
        }
        return new Accounts(users, roles);
    }

    /** A token may name roles that are meant for other programs. */
    Grants grantsOf(Collection<String> roleNames) {
        return roleNames.stream().map(roles::get).filter(Objects::nonNull).reduce(Grants.NONE, Grants::and);
    }

    private static JsonNode treeOf(byte[] yaml) {
        try {
            return YAMLMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build().readTree(yaml);
        } catch (JacksonException e) {
            // The parser's own message quotes the file.
            throw RowanException.invalid("It is not YAML, or repeats a key, near line %d",
                    e.getLocation() == null ? 1 : e.getLocation().getLineNr());
        }
    }

    private static User user(SpecObject user, Map<String, Grants> roles) {
        JsonNode password = user.json().path("password");
        if (!password.isString() || !password.asString().matches(BCRYPT)) {
            throw user.invalid("password", "must be a bcrypt hash, as `rowan password` prints it");
        }
        Grants grants = grantsIn(user);
        for (String role : user.texts("roles")) {
            grants = grants.and(Optional.ofNullable(roles.get(role))
                    .orElseThrow(() -> user.invalid("roles", "names [" + role + "], which is not a role")));
        }
        return new User(password.asString(), grants);
    }

    private static Grants grantsIn(SpecObject owner) {
        return new Grants(patterns(owner, "read"), patterns(owner, "write"), patterns(owner, "admin"),
                patterns(owner, "lookups"), owner.flag("external", false));
    }

    private static List<String> patterns(SpecObject owner, String key) {
        List<String> patterns = owner.texts(key);
        for (String pattern : patterns) {
            if (!pattern.matches("[^*]+\\*?|\\*")) {
                throw owner.invalid(key, "has [" + pattern + "]. A star may stand only at the end of a name");
            }
        }
        return patterns;
    }
}
