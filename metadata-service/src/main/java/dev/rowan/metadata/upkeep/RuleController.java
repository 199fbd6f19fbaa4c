package dev.rowan.metadata.upkeep;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/druid/coordinator/v1/rules")
class RuleController {
    private final RuleStore rules;
    private final Expiry expiry;

    record Audit(String key, String type, Map<String, String> auditInfo, String payload, String auditTime) {}

    RuleController(RuleStore rules, Expiry expiry) {
        this.rules = rules;
        this.expiry = expiry;
    }

    @GetMapping
    Map<String, JsonNode> all() {
        return rules.current();
    }

    @GetMapping("/{table}")
    List<JsonNode> of(@PathVariable String table, @RequestParam(required = false) @Nullable String full) {
        Map<String, JsonNode> current = rules.current();
        return (full == null ? Stream.of(table) : Stream.of(table, RuleStore.DEFAULT).distinct())
                .flatMap(name -> Stream.ofNullable(current.get(name)))
                .flatMap(JsonNode::valueStream)
                .toList();
    }

    @PostMapping("/{table}")
    void set(
            @PathVariable String table,
            @RequestBody JsonNode body,
            @RequestHeader(name = "X-Druid-Author", defaultValue = "") String author,
            @RequestHeader(name = "X-Druid-Comment", defaultValue = "") String comment) {
        if (table.equals(RuleStore.DEFAULT)) {
            Caller.current().checkAdministers();
        }
        rules.set(table, body, author, comment);
        expiry.run();
    }

    @GetMapping({"/history", "/{table}/history"})
    List<Audit> history(
            @PathVariable(required = false) @Nullable String table,
            @RequestParam(required = false) @Nullable String interval,
            @RequestParam(defaultValue = "1000") int count) {
        if (count < 1) {
            throw RowanException.invalid("[count] must be at least 1, not [%d]", count);
        }
        Interval time = interval == null ? Interval.ETERNITY : Intervals.parse(interval);
        return rules.history().stream()
                .filter(setting -> (table == null || table.equals(setting.table())) && time.contains(setting.setAt()))
                .limit(count)
                .map(setting -> new Audit(
                        setting.table(), "rules", Map.of("author", setting.author(), "comment", setting.comment()),
                        setting.rules().toString(), Instants.format(setting.setAt())))
                .toList();
    }
}
