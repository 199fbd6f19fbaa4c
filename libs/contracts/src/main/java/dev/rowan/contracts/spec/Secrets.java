package dev.rowan.contracts.spec;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the passwords, keys and tokens that a task was given out of everything that Rowan shows. */
public final class Secrets {
    public static final String MASK = "******";

    /** Anything in a key's name that marks its value as secret, so that a misspelt key is covered too. */
    private static final List<String> SECRET_WORDS =
            List.of("password", "secret", "accesskey", "sessiontoken", "requestheaders");
    private static final String KEY = "\\w*(?:" + String.join("|", SECRET_WORDS) + ")\\w*";
    private static final String JSON_STRING = "\"(?:\\\\.|[^\"\\\\])*\"";
    private static final String SQL_GAP = "(?:\\s|/\\*.*?\\*/|(?:--|//)[^\\n\\r]*[\\n\\r])*";
    private static final Pattern SECRET_KEY = Pattern.compile("(?is).*(?:" + String.join("|", SECRET_WORDS)
            + "|jaas|keystore\\.key|user\\.info|auth\\.token|authorization).*|headers");
    /** A member of JSON inside other text, or an SQL argument by name. */
    private static final Pattern MEMBER = Pattern.compile("(?is)(?:\"" + KEY + "\"\\s*:\\s*(" + JSON_STRING
            + "|\\{(?:" + JSON_STRING + "|[^\"}])*\\}|[\\w.+-]+)|"
            + KEY + "\"?" + SQL_GAP + "=" + SQL_GAP + ">" + SQL_GAP + "('(?:''|[^'])*'))");
    private static final Pattern USER_INFO = Pattern.compile("(?i)\\b((?:https?|s3[an]?|hdfs)://)[^\\s\"/?#]*@");
    private static final Pattern QUERY =
            Pattern.compile("(?i)\\b(https?://[^\\s\"?#]*\\?)(?:''|\\[[^\\s\"'\\]]*\\]|[^\\s\"'\\]])+");
    /** Hiding a shorter value would garble messages, and show by the gaps what it is. */
    private static final int MIN_HIDDEN_LENGTH = 6;

    public static final Secrets NONE = new Secrets();

    private final Set<String> values = new TreeSet<>(
            Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private Secrets() {}

    /** The secrets in a task's payload, including those in the text of a statement. */
    public static Secrets in(JsonNode payload) {
        Secrets secrets = new Secrets();
        secrets.masked(payload, false);
        return secrets;
    }

    /** A copy that can be shown. */
    public static JsonNode redact(JsonNode payload) {
        return new Secrets().masked(payload, false);
    }

    /** SQL, a URL or a message, without what its form shows to be secret. */
    public static String redact(String text) {
        return new Secrets().masked(text);
    }

    /** Like {@link #redact(String)}, and without these secrets wherever else they stand. */
    public String hide(String message) {
        String hidden = redact(message);
        for (String value : values) {
            hidden = hidden.replace(value, MASK);
        }
        return hidden;
    }

    private JsonNode masked(JsonNode node, boolean secret) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (node.isArray()) {
            return nodes.arrayNode().addAll(node.valueStream().map(element -> masked(element, secret)).toList());
        }
        if (node.isObject()) {
            ObjectNode copy = nodes.objectNode();
            node.forEachEntry((key, value) -> {
                boolean plain = key.equals("type") || key.equals("data");
                copy.set(key, plain && value.isString() ? value : masked(value, secret || SECRET_KEY.matches(key)));
            });
            return copy;
        }
        if (secret && !node.isNull()) {
            remember(node.asString());
            return nodes.stringNode(MASK);
        }
        return node.isString() ? nodes.stringNode(masked(node.asString())) : node;
    }

    /** A statement can hold megabytes of inline data, which the patterns would take seconds over. */
    private String masked(String text) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        String shown = SECRET_WORDS.stream().anyMatch(lowerCase::contains) ? withoutMembers(text) : text;
        return shown.contains("://")
                ? QUERY.matcher(USER_INFO.matcher(shown).replaceAll("$1" + MASK + "@")).replaceAll("$1" + MASK)
                : shown;
    }

    private String withoutMembers(String text) {
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (Matcher member = MEMBER.matcher(text); member.find(); copied = member.end()) {
            int group = member.start(1) >= 0 ? 1 : 2;
            String quote = group == 1 ? "\"" : "'";
            shown.append(text, copied, member.start(group)).append(quote).append(MASK).append(quote);
            rememberQuoted(member.group(group), quote);
        }
        return shown.append(text, copied, text.length()).toString();
    }

    /** Remembers a quoted value, or the values of an object. */
    private void rememberQuoted(String value, String quote) {
        String[] parts = value.split(quote, -1);
        for (int i = 1; i + 1 < parts.length; i += 2) {
            if (!parts[i + 1].stripLeading().startsWith(":") && !parts[i].equals("default")) {
                remember(parts[i]);
            }
        }
    }

    private void remember(String value) {
        if (value.length() >= MIN_HIDDEN_LENGTH) {
            values.add(value);
        }
    }
}
