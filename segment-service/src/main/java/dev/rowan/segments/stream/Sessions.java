package dev.rowan.segments.stream;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.segments.scan.LiveSegments;
import dev.rowan.segments.scan.SegmentCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.web.bind.annotation.RestController;

/** This node's sessions, as queries and writers on any node see them. */
@RestController
class Sessions implements LiveRows {
    private static final Duration SETTLING = Duration.ofMillis(500);

    private final LiveSegments offered;
    private final Map<String, Session> running = new ConcurrentHashMap<>();
    /** For the queries that read the catalog just before a session's last commit. */
    private final Cache<String, Session> finished =
            Caffeine.newBuilder().expireAfterWrite(SessionTail.GRACE).executor(Runnable::run).build();

    Sessions(SegmentCache segments) {
        offered = segments.live();
    }

    void add(Session session) {
        running.put(session.id(), session);
    }

    void remove(Session session, boolean committed) {
        if (committed) {
            finished.put(session.id(), session);
        }
        running.remove(session.id());
    }

    /** Lets go of what no query can ask for any more. */
    void expire() {
        finished.cleanUp();
        offered.expire();
    }

    @Override
    public Tail tail(Claim claim) {
        return find(claim.owner()).flatMap(session -> {
            // This is asked first, as it must hold for the segments that follow.
            boolean whole = session.isWholeFrom(claim.owner());
            return session.tailFrom(claim).map(segments -> new Tail(true, whole, offer(segments)));
        }).orElse(Tail.UNSERVED);
    }

    private List<Segments> offer(List<LiveSegment> segments) {
        Map<SegmentSchema, List<SegmentRef>> bySchema = new LinkedHashMap<>();
        for (LiveSegment live : segments) {
            offered.offer(live.ref(), live.segment());
            bySchema.computeIfAbsent(live.schema(), _ -> new ArrayList<>()).add(live.ref());
        }
        return bySchema.entrySet().stream().map(same -> new Segments(same.getKey(), same.getValue())).toList();
    }

    @Override
    public void keep(List<String> storageKeys) {
        offered.keep(storageKeys);
    }

    @Override
    public StreamOwner checkpoint(StreamOwner owner) {
        return find(owner).map(Session::requestCheckpoint).orElse(owner);
    }

    @Override
    public boolean settled(StreamOwner owner) {
        return find(owner).map(session -> session.awaitCheckpoint(owner, SETTLING)).orElse(true);
    }

    private Optional<Session> find(StreamOwner owner) {
        return Optional.ofNullable(running.get(owner.session()))
                .or(() -> Optional.ofNullable(finished.getIfPresent(owner.session())));
    }
}
