package dev.rowan.connectors.source;

import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files that a spec may read. A location is a local path, or a URI such as {@code s3://bucket/a b/c.csv} whose
 * path is plain text, not percent-encoded (an http URL stays as it is sent). Every method throws a RowanException if
 * the operator does not allow the location, or if it cannot be reached.
 */
public interface Store {
    /** Empty if the location is allowed but holds no file. */
    Optional<InputFile> find(String location);

    /**
     * The files at any depth below the folder, in the order of their names; none if there is no such folder.
     *
     * @param wanted chooses by name, which is the folder's location, a slash and the path below it
     */
    List<InputFile> list(String folder, Predicate<String> wanted);

    default InputFile file(String location) {
        return find(location).orElseThrow(() -> RowanException.invalid(
                "The input [%s] does not exist, or cannot be read", Secrets.redact(location)));
    }
}
