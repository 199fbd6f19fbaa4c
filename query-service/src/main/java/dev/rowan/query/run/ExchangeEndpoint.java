package dev.rowan.query.run;

import dev.rowan.fanout.ExchangeCounters;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows what fanning out has cost so far. */
@RestController
class ExchangeEndpoint {
    private final ExchangeCounters counters;

    ExchangeEndpoint(ExchangeCounters counters) {
        this.counters = counters;
    }

    @GetMapping("/rowan/v1/fanout")
    ExchangeCounters.Totals totals() {
        return counters.totals();
    }
}
