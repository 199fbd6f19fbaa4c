package dev.rowan.service.monitor;

import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A family of gauges whose members come and go, such as one for each table. */
public final class PolledGauges {
    private final MultiGauge family;

    public PolledGauges(Meters meters, String name, String description) {
        this.family = MultiGauge.builder(name).description(description).register(meters.registry());
    }

    /** Replaces all members. */
    public void set(Map<Tags, ? extends Number> values) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        values.forEach((tags, value) -> rows.add(MultiGauge.Row.of(tags, value)));
        family.register(rows, true);
    }
}
