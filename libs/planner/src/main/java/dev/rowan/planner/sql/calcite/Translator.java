package dev.rowan.planner.sql.calcite;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.schema.Schemas;
import dev.rowan.planner.sql.text.Shape;
import dev.rowan.planner.sql.type.SqlErrors;
import dev.rowan.planner.sql.type.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Has Calcite parse, validate and convert one shape of query. */
public final class Translator {
    /** Calcite recurses many frames for each level of a query. This is ample for the deepest that is let through. */
    private static final long STACK_BYTES = 64L << 20;

    private static final long CHECK_MILLIS = 20;
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("sql-planner-", 0).daemon().stackSize(STACK_BYTES).factory());
    private static final Pattern UNEXPECTED = Pattern.compile(
            "Encountered:? \"(.*?)\" at line|Incorrect syntax near the keyword '(.*?)'", Pattern.DOTALL);
    private static final Pattern BY_ROW_TIME = Pattern.compile("(?i)\\b(EARLIEST|LATEST)\\b");
    private static final String NAME_THE_TIME =
            ". EARLIEST and LATEST need one __time; name another time with EARLIEST_BY or LATEST_BY";

    private Translator() {}

    /** Waits for Calcite, and gives it up as soon as the checkpoint throws. */
    public static Template translate(Shape shape, Schemas schemas, Runnable checkpoint) {
        Future<Template> work = THREADS.submit(() -> run(shape, schemas));
        try {
            while (true) {
                try {
                    return Uninterruptibles.getUninterruptibly(work, CHECK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException _) {
                    checkpoint.run();
                }
            }
        } catch (ExecutionException e) {
            throw refusal(e, shape.text());
        } finally {
            work.cancel(true);
        }
    }

    /** For the steps that Calcite repeats for each expression. */
    static void stopIfAbandoned() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    private static Template run(Shape shape, Schemas schemas) {
        SqlNode parsed = MatchQuery.of(parse(shape.text()));
        if (!parsed.isA(SqlKind.QUERY)) {
            throw SqlErrors.at(parsed.getParserPosition(), "Unsupported SQL statement [" + parsed.getKind() + "]");
        }
        SqlNode query = requireNonNull(parsed.accept(new SyntaxRewriter(shape, schemas)));
        CalciteCatalogReader reader = new CalciteCatalogReader(
                schemas.root(), List.of(Schemas.DEFAULT), Dialect.TYPES, CalciteConnectionConfig.DEFAULT);
        Validator validator = new Validator(reader);
        SqlNode valid = validator.validate(query);
        RelDataType row = validator.getValidatedNodeType(valid);
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(Dialect.TYPES));
        RelNode root = new Converter(validator, reader, cluster).convert(valid);
        List<SqlType> types = row.getFieldList().stream().map(field -> SqlType.of(field.getType())).toList();
        return new Template(root, List.copyOf(row.getFieldNames()), types, schemas.used(), schemas.usedLookups());
    }

    private static SqlNode parse(String sql) {
        try {
            return SqlParser.create(sql, Dialect.PARSER).parseStmt();
        } catch (SqlParseException e) {
            String message = String.valueOf(e.getMessage());
            Matcher unexpected = UNEXPECTED.matcher(message);
            if (unexpected.lookingAt()) {
                String token = unexpected.group(unexpected.group(1) != null ? 1 : 2);
                message = "Received an unexpected token [" + token + "]";
            }
            throw SqlErrors.at(
                    Objects.requireNonNullElse(e.getPos(), SqlParserPos.ZERO),
                    message.lines().findFirst().orElse(message));
        }
    }

    /** Calcite wraps what it catches, and reports a construct that it cannot handle with any kind of throwable. */
    private static RowanException refusal(Throwable failure, String sql) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof RowanException known) {
                return known;
            }
            if (cause instanceof OutOfMemoryError fatal) {
                throw fatal;
            }
            if (cause instanceof CalciteContextException located && located.getCause() != null) {
                SqlParserPos position = new SqlParserPos(
                        located.getPosLine(), located.getPosColumn(),
                        located.getEndPosLine(), located.getEndPosColumn());
                String reason = String.valueOf(located.getCause().getMessage());
                if (reason.startsWith("Expression '" + Field.ROW_ID.name() + "'")) {
                    return SqlErrors.at(position, "An UPDATE cannot aggregate the rows that it sets. Use a subquery");
                }
                boolean noRowTime = reason.startsWith("Column '__time'") && BY_ROW_TIME.matcher(sql).find();
                return SqlErrors.at(position, noRowTime ? reason + NAME_THE_TIME : reason);
            }
        }
        Throwable root = Throwables.getRootCause(failure);
        String reason = Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        return new RowanException(
                RowanException.Category.INVALID_INPUT, "Cannot plan the query: " + reason, Map.of(), failure);
    }
}
