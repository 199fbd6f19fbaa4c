package dev.rowan.standalone;

import dev.rowan.contracts.node.Role;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Home;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import dev.rowan.service.security.Credentials;
import dev.rowan.standalone.command.LoadCommand;
import dev.rowan.standalone.command.PasswordCommand;
import dev.rowan.standalone.command.SqlCommand;
import dev.rowan.standalone.command.Terminal;
import dev.rowan.standalone.demo.Demo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The {@code rowan} command line. A command that starts a server returns when it is ready, and the server runs on. */
@Command(name = "rowan")
public final class Rowan {
    private static final int REHEARSAL_ROWS = 10_000;

    @Option(names = {"-h", "--help"}, usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.system();
        Supplier<RowanClient> client = () -> RowanClient.asUser(standaloneSettings());
        int status = new CommandLine(new Rowan())
                .addSubcommand(new LoadCommand(client, terminal))
                .addSubcommand(new SqlCommand(client, terminal))
                .addSubcommand(new PasswordCommand(terminal))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> {
                    terminal.err().println("rowan: " + Terminal.safe(Services.explain(failure), "\n"));
                    return 1;
                })
                .execute(arguments);
        if (status != 0) {
            System.exit(status);
        }
    }

    @Command(description = "Runs Rowan in one process.")
    void start() {
        Standalone.start(Credentials.withServiceToken(standaloneSettings()));
    }

    @Command(description = "Starts Rowan, loads sample events, streams more and queries them.")
    void demo(@Option(names = "--rows", defaultValue = "1000000", paramLabel = "N") int rows) throws IOException {
        requirePositive("--rows", rows);
        Demo demo = runDemo(standaloneSettings(), rows);
        demo.stream();
        demo.invite();
    }

    /** A small demo that exits. The launcher records which classes it loads. */
    @Command(hidden = true)
    void rehearse() throws IOException {
        runDemo(standaloneSettings().with(Settings.PORT, FreePorts.find(1).getFirst().toString()), REHEARSAL_ROWS);
        System.exit(0);
    }

    private static Demo runDemo(Settings given, int rows) throws IOException {
        Settings settings = Credentials.withServiceToken(given);
        Path folder = settings.home().resolve("demo");
        Standalone.start(settings.with(Settings.INPUT_ROOTS, settings.inputRootsText() + "," + folder));
        Demo demo = new Demo(RowanClient.asService(settings.port(), settings.variables()), System.out);
        demo.run(folder, rows);
        return demo;
    }

    @Command(description = "Runs one service of a cluster.")
    void service(@Parameters(paramLabel = "metadata|ingestion|segment|query") Role role) {
        Settings settings = Settings.of(Set.of(role), System.getenv());
        Services.start(settings, Home.lock(settings.home()), Standalone.applicationOf(role));
    }

    @Command(description = "Runs a whole cluster on this machine, until it is interrupted.")
    void cluster(@Option(names = "--segment-nodes", defaultValue = "2", paramLabel = "N") int segmentNodes)
            throws IOException, InterruptedException {
        requirePositive("--segment-nodes", segmentNodes);
        Settings settings = standaloneSettings();
        if (settings.text(Settings.HOME).isEmpty()) {
            settings = settings.with(Settings.HOME, settings.home().resolveSibling("cluster").toString());
        }
        LocalCluster cluster = new LocalCluster(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
        System.out.println("Starting a cluster, with its data and logs in " + settings.home());
        cluster.start(segmentNodes);
        System.out.println("The cluster is ready at " + cluster.client().address() + ". Ctrl-C stops it");
        Thread.currentThread().join();
    }

    private static Settings standaloneSettings() {
        return Settings.of(EnumSet.allOf(Role.class), System.getenv());
    }

    private static void requirePositive(String option, int value) {
        if (value < 1) {
            throw RowanException.invalid("%s must be at least 1, not %d", option, value);
        }
    }
}
