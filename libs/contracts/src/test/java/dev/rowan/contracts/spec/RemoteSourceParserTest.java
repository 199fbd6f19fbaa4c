package dev.rowan.contracts.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class RemoteSourceParserTest {
    private static InputSourceSpec parse(String text) {
        return InputSourceParser.parse(
                new SpecObject(JsonMapper.shared().readTree(text.replace('\'', '"')), "inputSource"));
    }

    @Test
    void urisAreDecodedAndObjectsAreNot() {
        InputSourceSpec.S3 source = (InputSourceSpec.S3) parse("""
                {'type': 's3', 'uris': ['s3://b/a%20b+c'], 'objects': [{'bucket': 'b', 'path': 'a%20b'}],
                 'endpointConfig': {'url': 'store:9000'}, 'clientConfig': {'protocol': 'http'},
                 'properties': {'accessKeyId': 'id', 'secretAccessKey': {'type': 'default', 'password': 'hush'}}}""");

        assertThat(source.objects()).extracting(S3Location::key).containsExactly("a b+c", "a%20b");
        assertThat(source.access())
                .isEqualTo(new S3Access(URI.create("http://store:9000"), null, new S3Access.Keys("id", "hush", null)));
        assertThat(source.toString()).doesNotContain("hush");
    }

    @Test
    void hdfsPathsSplitAtCommasOutsideBraces() {
        assertThat(parse("{'type': 'hdfs', 'paths': 'hdfs://n/{a,b,c}/x, hdfs://n/{d,e}'}"))
                .isEqualTo(new InputSourceSpec.Hdfs(List.of("hdfs://n/{a,b,c}/x", "hdfs://n/{d,e}")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            's3', 'uris': ['s3://b/x/../deep/k']                                     | must not have . or ..
            's3', 'uris': ['s3://id:hush@b/k']                                       | bucket's name
            's3', 'uris': ['file:///k']                                              | s3://bucket/key
            's3', 'objects': [{'bucket': 'arn:aws:s3:r:1:accesspoint', 'path': 'k'}] | bucket's name
            's3', 'prefix': ['s3://b/']                                              | Did you mean [prefixes]
            's3', 'uris': ['s3://b/k'], 'objectGlob': '{a'                           | objectGlob
            's3', 'uris': ['s3://b/k'], 'properties': {'secretAccessKey': 'hush'}    | accessKeyId] is required
            's3', 'uris': ['s3://b/k'], 'endpointConfig': {'signingRegion': 'a.b/'}  | signingRegion
            'http', 'uris': ['file:///k']                                            | only http and https
            'http', 'uris': ['http://ann:hush@h/']                                   | must not hold a user
            'http', 'uris': ['http://h/?key=hush^']                                  | invalid URI
            'http', 'uris': ['http://h/'], 'requestHeaders': {'A': 'hush\\r\\nB: c'} | not a valid HTTP header
            'combining', 'delegates': []                                             | at least one
            """)
    void aRefusalNamesTheFaultAndNoSecret(String source, String complaint) {
        assertThatThrownBy(() -> parse("{'type': " + source + "}"))
                .isInstanceOf(RowanException.class)
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hush");
    }

    @Test
    void aSpecCannotReadTheServersEnvironment() {
        assertThatThrownBy(() -> parse("""
                {'type': 'http', 'uris': ['http://h/'], 'httpAuthenticationUsername': 'ann',
                 'httpAuthenticationPassword': {'type': 'environment', 'variable': 'HOME'}}"""))
                .hasMessageContaining("may not read the server's environment");
    }

    @Test
    void globsMatchAsTheJdksDo() {
        Random random = new Random(5);
        List<String> pieces = List.of("a", "b", ".", "/", "*", "**", "?", "[ab]", "[!a]", "[a-c]", "{a,b*}", "\\*");
        List<String> paths = List.of("a", "b", "ab", "a/b", "a.b", "a/a/b", "c", "*", "ba/c", "a*");
        for (int i = 0; i < 2000; i++) {
            String glob = random.ints(1 + random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get).collect(Collectors.joining());
            PathMatcher expected = FileSystems.getDefault().getPathMatcher("glob:" + glob);
            assertThat(paths.stream().filter(Glob.parse(glob)::matches).toList()).as(glob)
                    .isEqualTo(paths.stream().filter(path -> expected.matches(Path.of(path))).toList());
        }
    }
}
