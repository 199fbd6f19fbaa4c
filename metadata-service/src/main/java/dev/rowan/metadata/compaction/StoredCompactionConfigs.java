package dev.rowan.metadata.compaction;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.compaction.CompactionConfigs;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.database.Database;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredCompactionConfigs implements CompactionConfigs {
    private static final int KEPT_PER_TABLE = 100;

    private final Database database;
    private final CompactionSettings settings;

    StoredCompactionConfigs(Database database, CompactionSettings settings) {
        this.database = database;
        this.settings = settings;
    }

    @Override
    public Map<String, String> all() {
        return settings.current().stream()
                .collect(Collectors.toMap(setting -> setting.tableName, setting -> requireNonNull(setting.config)));
    }

    @Override
    public List<Entry> history(String table) {
        return settings.history(table).stream()
                .map(setting -> new Entry(setting.tableName, setting.config, setting.setAt))
                .toList();
    }

    @Override
    public void set(Entry entry) {
        database.update(write -> {
            List<CompactionSetting> earlier = settings.history(entry.table());
            if (!Objects.equals(entry.config(), earlier.isEmpty() ? null : earlier.getFirst().config)) {
                earlier.stream().skip(KEPT_PER_TABLE - 1).forEach(settings::delete);
                write.insert(new CompactionSetting(write.nextTicket(), entry, write.now()));
            }
        });
    }
}
