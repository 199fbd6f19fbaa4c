package dev.rowan.benchmarks;

import dev.rowan.benchmarks.catalog.ManySegments;
import dev.rowan.benchmarks.compare.Comparison;
import dev.rowan.benchmarks.compare.Corrections;
import dev.rowan.benchmarks.compare.Loads;
import dev.rowan.benchmarks.compare.Results;
import dev.rowan.benchmarks.compare.Rollups;
import dev.rowan.benchmarks.fanout.FanOutGrowth;
import dev.rowan.benchmarks.streams.Streams;
import picocli.CommandLine;

/** {@code rowan bench}: the comparison with other databases, unless another benchmark is named. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) {
        // The default keeps only five idle connections, and more clients would then reconnect all the time.
        System.setProperty("http.maxConnections", "1000");
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        CommandLine command = new CommandLine(new Comparison());
        command.addSubcommand(new Loads());
        command.addSubcommand(new Corrections());
        command.addSubcommand(new ManySegments());
        command.addSubcommand(new FanOutGrowth());
        command.addSubcommand(new Streams());
        command.addSubcommand(new Rollups());
        command.addSubcommand(new Results());
        command.setCaseInsensitiveEnumValuesAllowed(true);
        System.exit(command.execute(arguments));
    }
}
