package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.error.RowanException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;

/** Accounts for every record of a load, and stops it when more are unreadable than it tolerates. */
final class RowLedger {
    private static final int SAVED_REJECTIONS = 20;

    private final long tolerated;
    private final String setting;
    private final LongAdder processed = new LongAdder();
    private final LongAdder thrownAway = new LongAdder();
    private final LongAdder duplicates = new LongAdder();
    /** The earliest in the input, whichever worker came upon them. */
    private final TreeSet<Rejection> saved =
            new TreeSet<>(Comparator.comparingLong(Rejection::order).thenComparingInt(Rejection::row));
    private long rejected;
    private ObjIntConsumer<String> listener = (_, _) -> {};

    private record Rejection(long order, int row, String place, String reason, long time) {}

    private static final class TooManyRejections extends RuntimeException {}

    /** @param setting where the user says how many are tolerated */
    RowLedger(long tolerated, String setting) {
        this.tolerated = tolerated;
        this.setting = setting;
    }

    /** Tolerates any number, and tells the listener the reason and the row of each. */
    RowLedger(ObjIntConsumer<String> listener) {
        this(Long.MAX_VALUE, "");
        this.listener = listener;
    }

    void countProcessed(int rows) {
        processed.add(rows);
    }

    void countThrownAway(int rows) {
        thrownAway.add(rows);
    }

    void countDuplicates(int rows) {
        duplicates.add(rows);
    }

    /** Rejects those of the rows whose place among the records is bad, and returns the rest. */
    InputRows reject(InputRows rows, Records records, IntPredicate isBad) {
        if (records.problems().isEmpty()) {
            return rows;
        }
        for (int origin : rows.origins()) {
            if (isBad.test(origin)) {
                reject(records, origin, Objects.requireNonNull(records.problems().reason(origin)));
            }
        }
        return rows.where(row -> !isBad.test(rows.origins()[row]));
    }

    synchronized void reject(Records records, int row, String reason) {
        listener.accept(reason, row);
        if (saved.size() < SAVED_REJECTIONS || records.order() <= saved.last().order()) {
            saved.add(new Rejection(
                    records.order(), row, records.places().apply(row), reason, System.currentTimeMillis()));
            if (saved.size() > SAVED_REJECTIONS) {
                saved.removeLast();
            }
        }
        if (++rejected > tolerated) {
            throw new TooManyRejections();
        }
    }

    /** Runs the reading, and fails with the first rejection if there were too many, or nothing else. */
    void watch(Runnable reading) {
        watchPart(reading);
        checkSomeRowIsReadable();
    }

    /** For some of the input, whose rest may yet be readable. */
    void watchPart(Runnable reading) {
        try {
            reading.run();
        } catch (TooManyRejections _) {
            checkTolerance();
        }
    }

    /** Adds what a part of the load has counted. Parts must be added in the order of the input. */
    synchronized void add(TaskProgress part) {
        processed.add(part.processed());
        thrownAway.add(part.thrownAway());
        duplicates.add(part.duplicates());
        rejected += part.unparseable();
        for (Map<String, Object> event : part.unparseableEvents()) {
            if (saved.size() < SAVED_REJECTIONS
                    && event.get("details") instanceof List<?> details
                    && event.get("timeOfExceptionMillis") instanceof Number time) {
                saved.add(new Rejection(saved.size(), 0, String.valueOf(event.get("input")),
                        String.valueOf(details.getFirst()), time.longValue()));
            }
        }
    }

    synchronized void checkTolerance() {
        if (rejected > tolerated) {
            throw failure(tolerated == 0
                    ? "To skip such rows, set " + setting
                    : "More rows are unreadable than the " + tolerated + " that maxParseExceptions allows");
        }
    }

    synchronized void checkSomeRowIsReadable() {
        if (processed.sum() == 0 && thrownAway.sum() == 0 && duplicates.sum() == 0 && rejected > 0) {
            throw failure("No row of the input is readable");
        }
    }

    synchronized Optional<String> firstRejection() {
        return saved.stream().findFirst().map(rejection -> rejection.place() + ": " + rejection.reason());
    }

    private synchronized RowanException failure(String advice) {
        return RowanException.invalid("Cannot read %s: %s. %s", saved.first().place(), saved.first().reason(), advice);
    }

    TaskProgress progress(RecordSource source) {
        return progress(source.bytesRead(), source.totalBytes());
    }

    synchronized TaskProgress progress(long bytesRead, long totalBytes) {
        List<Map<String, Object>> events = saved.stream().map(rejection -> Map.<String, Object>of(
                "input", rejection.place(),
                "errorType", "unparseable",
                "details", List.of(rejection.reason()),
                "timeOfExceptionMillis", rejection.time())).toList();
        return new TaskProgress(
                processed.sum(), 0, thrownAway.sum(), rejected, bytesRead, totalBytes, events, duplicates.sum(), null);
    }
}
