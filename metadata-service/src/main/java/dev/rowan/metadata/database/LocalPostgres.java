package dev.rowan.metadata.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** A private server of the installed PostgreSQL, on loopback, for the local cluster and for tests. */
public final class LocalPostgres implements AutoCloseable {
    private static final String USER = "rowan";
    /** PostgreSQL refuses to run as root, so root runs it as the account that its package made. */
    private static final String ACCOUNT = "postgres";

    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

    private final Path programs;
    private final Path folder;
    private final Path data;
    private final Path password;
    private final int port = FreePorts.find(1).getFirst();

    private LocalPostgres(Path programs, Path folder) {
        this.programs = programs;
        this.folder = folder;
        this.data = folder.resolve("data");
        this.password = folder.resolve("password");
    }

    /** Keeps its files in {@code postgres} under the home, and uses them again if they are there. */
    public static LocalPostgres start(Path home) throws IOException {
        LocalPostgres server = new LocalPostgres(findPrograms(), home.resolve("postgres"));
        if (!Files.exists(server.data.resolve("PG_VERSION"))) {
            server.create(home);
        }
        server.restart();
        return server;
    }

    /** On the same port, whether it is running or has crashed. */
    public void restart() throws IOException {
        stop();
        require(
                "pg_ctl", "start", "--wait", "--pgdata=" + data, "--log=" + folder.resolve("log"),
                "--options=-p " + port + " -h " + Services.ADDRESS + " -k ''");
    }

    /** The server's first process. The others are its children. */
    public ProcessHandle handle() throws IOException {
        return ProcessHandle.of(Long.parseLong(Files.readAllLines(data.resolve("postmaster.pid")).getFirst()))
                .orElseThrow();
    }

    /** The settings that point a metadata service at this server. */
    public Map<String, String> variables() throws IOException {
        return Map.of(
                DatabaseConfiguration.URL, "jdbc:postgresql://" + Services.ADDRESS + ":" + port + "/postgres",
                DatabaseConfiguration.USER, USER,
                DatabaseConfiguration.PASSWORD, Files.readString(password));
    }

    private void create(Path home) throws IOException {
        Files.createDirectories(folder);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(password, UUID.randomUUID().toString());
        if (ROOT) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(home);
            permissions.add(PosixFilePermission.OTHERS_EXECUTE);
            Files.setPosixFilePermissions(home, permissions);
            UserPrincipal owner = home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(ACCOUNT);
            Files.setOwner(folder, owner);
            Files.setOwner(password, owner);
        }
        require(
                "initdb", "--pgdata=" + data, "--username=" + USER, "--pwfile=" + password, "--auth=scram-sha-256",
                "--encoding=UTF8", "--no-locale");
    }

    private void require(String program, String... arguments) throws IOException {
        Process process = launch(program, arguments);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            String hint = ROOT ? "\nAs root, set ROWAN_HOME to a folder that the user " + ACCOUNT + " can reach" : "";
            throw RowanException.invalid("PostgreSQL's %s failed in [%s]:%n%s%s", program, folder, output, hint);
        }
    }

    private Process launch(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(ROOT ? List.of("/sbin/runuser", "-u", ACCOUNT, "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    }

    private static Path findPrograms() throws IOException {
        List<Path> places = new ArrayList<>();
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(":")).map(Path::of).forEach(places::add);
        if (Files.isDirectory(DEBIAN_VERSIONS)) {
            try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
                versions.sorted(Comparator.reverseOrder()).forEach(version -> places.add(version.resolve("bin")));
            }
        }
        return places.stream()
                .filter(place -> Files.isExecutable(place.resolve("initdb")))
                .findFirst()
                .orElseThrow(() -> RowanException.invalid("Install PostgreSQL, and put its initdb on the PATH"));
    }

    /** Also ends a server that an earlier run left behind. With none running, it does nothing. */
    private void stop() throws IOException {
        launch("pg_ctl", "stop", "--silent", "--wait", "--mode=fast", "--pgdata=" + data).onExit().join();
    }

    @Override
    public void close() throws IOException {
        stop();
    }
}
