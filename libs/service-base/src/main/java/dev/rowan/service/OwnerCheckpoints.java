package dev.rowan.service;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamCheckpoints;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import java.util.List;
import org.springframework.context.annotation.Lazy;

/** Has a table's live rows committed by the nodes that hold them. */
@Lazy
record OwnerCheckpoints(CatalogApi catalog, StreamOwners owners) implements StreamCheckpoints {
    @Override
    public void commitLiveRows(String table, Runnable checkpoint) {
        CatalogHead head = catalog.head();
        List<StreamOwner> awaited = LiveRows.Claim.in(head.streams().getOrDefault(table, List.of()), head.revision())
                .stream()
                .map(LiveRows.Claim::owner)
                .flatMap(owner -> owners.ask(owner.node(), rows -> rows.checkpoint(owner), checkpoint).stream())
                .toList();
        for (StreamOwner owner : awaited) {
            while (!owners.ask(owner.node(), rows -> rows.settled(owner), checkpoint).orElse(true)) {
                checkpoint.run();
            }
        }
    }
}
