package dev.rowan.query.run;

import dev.rowan.fanout.ExchangeCounters;
import dev.rowan.service.monitor.Meters;
import io.micrometer.core.instrument.FunctionCounter;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** The meters of fanning out. */
@Component
final class ExchangeMeters {
    ExchangeMeters(Meters meters, ExchangeCounters counters) {
        Map<String, ToDoubleFunction<ExchangeCounters>> totals = Map.of(
                "fanout.calls", source -> source.totals().calls(),
                "fanout.retries", source -> source.totals().retries(),
                "fanout.received.bytes", source -> source.totals().bytesReceived());
        totals.forEach((name, total) -> FunctionCounter.builder(name, counters, total).register(meters.registry()));
    }
}
