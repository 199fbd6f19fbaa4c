package dev.rowan.planner.sql;

import com.google.common.base.Splitter;
import org.junit.jupiter.params.ParameterizedTest;
import com.google.common.io.Resources;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each query of the files in {@code sql/}: a statement, and then {@code =>} and its rows or {@code !!} and its error. */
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
