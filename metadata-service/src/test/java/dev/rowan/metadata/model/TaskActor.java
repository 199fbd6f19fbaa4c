package dev.rowan.metadata.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.task.Attempt;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskQueue;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.contracts.task.TaskUpdate;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A worker with one task: it claims, waits for its turn, takes its snapshot, writes files and commits. */
final class TaskActor implements Actor {
    private static final Node WORKER = new Node("model", Set.of(Role.SEGMENT), "127.0.0.1", 1, 1);
    private static final int ID_CHUNK = 4;
    private static final TableProperties BY_EVENT =
            TableProperties.deduplicated(new TableProperties.IdRule(List.of("event"), "4", 0));

    private final World world;
    private final TaskQueue queue;
    private final ChangeKind kind;
    private final int granularity;
    private final Interval time;
    private final Attempt attempt;
    private long snapshot = -1;
    private boolean hasTurn;
    private Commit commit;
    private Set<Model.Row> removed = Set.of();
    private Set<Model.Row> added = Set.of();
    private boolean applied;

    TaskActor(World world, ChangeKind kind) {
        this.world = world;
        this.queue = world.service.get(TaskQueue.class);
        this.kind = kind;
        this.granularity = world.granularity();
        this.time = kind == ChangeKind.DROP ? Interval.ETERNITY : world.interval(granularity);
        TaskStore tasks = world.service.get(TaskStore.class);
        String id = world.name();
        tasks.submit(new TaskDefinition(id, "model", world.table, "{}"));
        Attempt claimed = queue.claim(WORKER).orElseThrow().attempt();
        // Tasks that were taken back come first. Their first workers may still wake up.
        while (!claimed.taskId().equals(id)) {
            tasks.shutdown(claimed.taskId());
            claimed = queue.claim(WORKER).orElseThrow().attempt();
        }
        this.attempt = claimed;
    }

    @Override
    public boolean step() {
        try {
            TaskQueue.LeaseRequest lease = new TaskQueue.LeaseRequest(attempt, world.table, List.of(time));
            if (snapshot >= 0) {
                return commit == null ? build() : commit();
            } else if (kind == ChangeKind.APPEND || kind == ChangeKind.COMPACT) {
                snapshot = world.revision();
            } else if (!hasTurn) {
                hasTurn = queue.turn(lease);
            } else {
                snapshot = queue.lease(lease).orElseThrow();
            }
            return true;
        } catch (RowanException e) {
            Optional<Conflict> conflict = Conflict.of(e);
            if (conflict.isEmpty()) {
                assertThat(e).hasMessageContaining("no longer holds");
            }
            assertThat(applied).isFalse();
            world.note(conflict.map(Conflict::name).orElse("fenced"), kind, time);
            if (kind == ChangeKind.APPEND && conflict.isPresent() && commit.changes().getFirst().readAt() == 0) {
                assertThat(e).as("the one reason to refuse a plain append").hasMessageContaining("Garbage collection");
            }
            return giveUp();
        }
    }

    private boolean giveUp() {
        world.service.get(TaskStore.class).shutdown(attempt.taskId());
        return false;
    }

    @Override
    public void heartbeat() {
        try {
            queue.heartbeat(new TaskUpdate(attempt, TaskProgress.NONE, List.of()));
        } catch (RowanException fenced) {
            assertThat(fenced).hasMessageContaining("no longer holds");
        }
    }

    private boolean build() {
        // A fenced worker may find its files gone, and a kill may have ended the version.
        Optional<TableSnapshot> read = world.ifKept(snapshot);
        if (read.isEmpty() || world.service.get(TaskStore.class).status(attempt.taskId()).orElseThrow().state()
                != TaskState.RUNNING) {
            return giveUp();
        }
        world.check(snapshot, read.get());
        commit = world.withStates(switch (kind) {
            case APPEND -> world.random.nextInt(3) == 0 ? deduplicated(read.get()) : load(List.of());
            case REPLACE -> load(List.of(time));
            case DROP -> {
                removed = world.model.at(snapshot);
                yield TableChange.drop(world.table);
            }
            case UPDATE, DELETE, COMPACT -> rewrite(read.get());
            case MARK_UNUSED, MARK_USED, UNDO, DEFINE, MAINTAIN, STREAM, EXPIRE -> throw new AssertionError(kind);
        });
        return true;
    }

    private TableChange load(List<Interval> replaced) {
        removed = world.model.at(snapshot).stream()
                .filter(row -> !replaced.isEmpty() && time.contains(row.time())).collect(Collectors.toSet());
        added = world.newRows(time, world.random.nextInt(replaced.isEmpty() ? 1 : 0, 6));
        return new TableChange(world.table, replaced, world.write(added, granularity));
    }

    /** Its events are few, so loads often have some in common. */
    private TableChange deduplicated(TableSnapshot read) {
        Set<Model.Key> known = world.read(read.ids()).stream().map(Model.Row::key).collect(Collectors.toSet());
        int value = world.next();
        added = world.random.longs(4, 0, 4).mapToObj(slot -> new Model.Row(slot * 3, -1, value))
                .filter(row -> !known.contains(row.key())).collect(Collectors.toSet());
        List<SegmentRef> ids = world.write(added, ID_CHUNK).stream().map(NewSegment::segment).toList();
        return TableChange.append(world.table, world.write(added, granularity)).withReadAt(snapshot)
                .withIds(new IdChange(List.of(new Interval(0, 12)), ids, List.of())).withProperties(BY_EVENT);
    }

    private TableChange rewrite(TableSnapshot read) {
        int remainder = world.random.nextInt(2);
        Predicate<Model.Row> matches = row -> time.contains(row.time())
                && (kind == ChangeKind.COMPACT || Math.floorMod(row.event(), 2) == remainder);
        List<SegmentRef> inputs = read.table().segments().stream()
                .filter(segment -> world.read(List.of(segment)).stream().anyMatch(matches)).toList();
        Set<Model.Row> rows = new HashSet<>(world.read(inputs));
        if (kind != ChangeKind.COMPACT) {
            removed = world.model.at(snapshot).stream().filter(matches).collect(Collectors.toSet());
            int value = world.next();
            added = removed.stream().filter(_ -> kind == ChangeKind.UPDATE)
                    .map(row -> new Model.Row(row.time(), row.event(), value)).collect(Collectors.toSet());
            rows.removeAll(removed);
            rows.addAll(added);
        }
        return TableChange.swap(
                world.table, kind, snapshot, inputs.stream().map(SegmentRef::id).toList(),
                world.write(rows, granularity));
    }

    /** A worker that has not heard the outcome sends the commit again. */
    private boolean commit() {
        long before = world.revision();
        boolean broken = world.perhapsBroken(() -> queue.succeed(
                new TaskQueue.Success(new TaskUpdate(attempt, TaskProgress.NONE, List.of()), commit)));
        long after = world.revision();
        boolean succeeded = !broken || world.service.get(TaskStore.class).status(attempt.taskId()).orElseThrow().state()
                == TaskState.SUCCESS;
        if (after != before) {
            assertThat(succeeded && !applied).as("a task commits once, and then has succeeded").isTrue();
            world.model.apply(after, kind, removed, added);
            world.note(kind.label(), after, time, removed, added);
        } else if (succeeded && !applied) {
            assertThat(removed).isEmpty();
            assertThat(added).isEmpty();
        }
        applied = succeeded;
        if (broken) {
            world.note(succeeded ? "reply lost" : "crash in commit", kind);
        }
        return broken;
    }
}
