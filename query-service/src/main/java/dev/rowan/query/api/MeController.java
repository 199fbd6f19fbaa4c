package dev.rowan.query.api;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Grants;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tells callers who they are taken for. */
@RestController
final class MeController {
    /** @param name null on a server that asks for no credentials */
    record Me(@Nullable String name, boolean admin, Grants rights) {}

    @GetMapping("/rowan/v1/me")
    Me me() {
        Caller caller = Caller.current();
        return new Me(caller.name(), caller.administers(), caller.grants());
    }
}
