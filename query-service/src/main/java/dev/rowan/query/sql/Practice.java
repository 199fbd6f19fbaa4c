package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.service.Idle;
import dev.rowan.service.LiveNodes;
import dev.rowan.service.Settings;
import dev.rowan.service.WarmUp;
import dev.rowan.service.security.ServiceAccess;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;

/**
 * Runs made-up queries, so that the JVM has loaded and compiled the query path before users need it. A few run before
 * the service is ready; the rest take some seconds afterwards, and only while nothing else runs.
 */
final class Practice implements WarmUp, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Practice.class);
    private static final int FIRST_QUERIES = 6;
    /** Many rows make the kernels hot, and many rounds on few rows the code that runs once a query or segment. */
    private static final int LARGE_ROWS = 110_000;
    private static final int LARGE_ROUNDS = 80;
    private static final int SMALL_ROWS = 9000;
    private static final int SMALL_ROUNDS = 1000;
    /** A query sits out a round for each such time that it took: its loops are hot already. */
    private static final Duration TURN = Duration.ofNanos(250_000);
    private static final int MAX_SKIP = 15;
    private static final int REQUESTS = 16_000;
    private static final ResultOptions[] OPTIONS = {
        new ResultOptions(ResultFormat.ARRAY, false, false, false, true),
        new ResultOptions(ResultFormat.OBJECT, true, false, false, true),
    };

    private final boolean practises;
    private final Idle idle;
    private final Engine own;
    private final Path folder;
    private final URI endpoint;
    private final Map<String, String> headers;
    private final Optional<SSLSocketFactory> tls;
    private final SqlPlanner planner = new SqlPlanner(List.of(), Clock.systemUTC());
    private final Thread thread = Thread.ofPlatform().daemon().name("rowan-practice").unstarted(this::practise);
    private final CompletableFuture<List<String>> firstRound;

    Practice(Engine shared, Settings settings, LiveNodes nodes, ServiceAccess access) {
        this.practises = settings.practises();
        this.idle = new Idle(shared);
        this.folder = settings.home().resolve("practice");
        this.own = new Engine(folder);
        this.endpoint = access.secure(nodes.self().uri()).resolve("/druid/v2/sql");
        this.headers = access.headers();
        this.tls = access.tls().map(SSLContext::getSocketFactory);
        this.firstRound =
                CompletableFuture.supplyAsync(this::firstRound, work -> Thread.ofPlatform().daemon().start(work));
    }

    private List<String> firstRound() {
        try {
            List<String> queries = new ClassPathResource("practice.sql").getContentAsString(UTF_8).lines()
                    .filter(line -> line.startsWith("SELECT"))
                    .toList();
            PracticeTable table = new PracticeTable(folder, SMALL_ROWS);
            for (String query : queries.subList(0, FIRST_QUERIES)) {
                run(query, 0, table);
            }
            return queries;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void warmUp() {
        try {
            firstRound.join();
            request(0);
            if (practises) {
                thread.start();
            }
        } catch (IOException | CompletionException e) {
            LOG.warn("Could not warm up, so the first queries will be slow", e);
        }
    }

    private void practise() {
        try {
            idle.await();
            List<String> queries = firstRound.join();
            repeat(queries, new PracticeTable(folder, LARGE_ROWS), LARGE_ROUNDS);
            repeat(queries, new PracticeTable(folder, SMALL_ROWS), SMALL_ROUNDS);
            for (int request = 0; request < REQUESTS; request++) {
                idle.await();
                request(request);
            }
            LOG.info("Warmed up");
        } catch (IOException | RuntimeException e) {
            LOG.warn("Stopped warming up", e);
        } catch (InterruptedException _) {
            LOG.debug("Stopped warming up");
        } finally {
            own.close();
        }
    }

    private void repeat(List<String> queries, PracticeTable table, int rounds)
            throws IOException, InterruptedException {
        long[] nextRounds = new long[queries.size()];
        for (int round = 0; round < rounds; round++) {
            for (int query = 0; query < queries.size(); query++) {
                if (round >= nextRounds[query]) {
                    idle.await();
                    long start = System.nanoTime();
                    run(queries.get(query), round, table);
                    nextRounds[query] = round + Math.min((System.nanoTime() - start) / TURN.toNanos(), MAX_SKIP);
                }
            }
        }
    }

    private void run(String template, int round, PracticeTable table) throws IOException {
        String sql = template.replace("{n}", Integer.toString(10 + round % 50));
        PlannedQuery query = planner.plan(new SqlStatement(sql, List.of(), Map.of()), table);
        try (Execution execution = own.start()) {
            PlanExecutor executor = (plan, consumer) ->
                    execution.stream(new PlanRunner(execution, table).open(Optimizer.optimize(plan, table)), consumer);
            ResultWriter.write(query, executor, OPTIONS[round % OPTIONS.length], OutputStream.nullOutputStream());
        }
    }

    /** The way in and out, which the practice table cannot take because it is in no catalog. */
    private void request(int number) throws IOException {
        idle.expectOwnExecution();
        HttpURLConnection connection = (HttpURLConnection) endpoint.toURL().openConnection(Proxy.NO_PROXY);
        tls.ifPresent(sockets -> ((HttpsURLConnection) connection).setSSLSocketFactory(sockets));
        headers.forEach(connection::setRequestProperty);
        connection.setDoOutput(true);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty(WarmUp.PRACTICE_HEADER, "true");
        connection.getOutputStream()
                .write(("{\"query\": \"SELECT n FROM (VALUES (1), (50)) AS t (n) WHERE n > " + number
                + "\", \"resultFormat\": \"array\", \"context\": {\"useCache\": false}}").getBytes(UTF_8));
        // A service that starts before its catalog is refused, which is practice too.
        boolean refused = connection.getResponseCode() != HttpURLConnection.HTTP_OK;
        try (InputStream reply = refused ? connection.getErrorStream() : connection.getInputStream()) {
            reply.readAllBytes();
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
