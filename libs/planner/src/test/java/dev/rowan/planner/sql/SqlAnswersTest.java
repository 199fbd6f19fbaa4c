package dev.rowan.planner.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.rowan.planner.testing.SqlTester;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the files in {@code sql/}. Each case is a statement, then {@code =>} and rows, or {@code !!} and an error. */
class SqlAnswersTest {
    private static SqlTester shop;

    @BeforeAll
    static void load(@TempDir Path folder) {
        shop = Shop.in(folder);
    }

    static Stream<String> cases() throws IOException {
        List<String> cases = new ArrayList<>();
        for (String name : List.of("expressions", "time", "grouping", "subqueries", "relations", "errors")) {
            String text = Resources.toString(Resources.getResource("sql/" + name + ".test"), UTF_8);
            cases.addAll(Splitter.on("\n\n").trimResults().splitToList(text));
        }
        return cases.stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aQueryGivesItsRowsOrItsError(String text) {
        int end = text.lastIndexOf('\n');
        String sql = text.substring(0, end);
        String expected = text.substring(end + "\n=>".length()).strip();
        if (text.startsWith("!!", end + 1)) {
            assertThat(shop.error(sql)).isEqualTo(expected);
        } else {
            assertThat(String.join("; ", shop.rows(sql))).isEqualTo(expected);
        }
    }
}
