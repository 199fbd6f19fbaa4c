package dev.rowan.metadata.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.contracts.spec.SegmentChoice;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.catalog.Versions;
import dev.rowan.metadata.correction.Marks;
import dev.rowan.metadata.correction.Undo;
import dev.rowan.metadata.upkeep.History;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The actors that are not tasks. */
final class Bystanders {
    private Bystanders() {}

    /** A consumer takes the partition over, and commits the records from its offset on, one after another. */
    static Actor consumer(World world) {
        Commits commits = world.service.get(Commits.class);
        StreamPosition found = world.at(world.revision()).state().positions().stream().findAny().orElse(null);
        StreamPosition taken = new StreamPosition("s", "t", 0, "id", found == null ? 0 : found.offset(), world.name());
        commits.commit(world.name(), Commit.of(
                TableChange.checkpoint(world.table, List.of(), List.of(new Advance(found, taken)))));
        Set<Model.Row> rows =
                Set.of(new Model.Row(taken.offset() * 7 % World.END_OF_TIME, 1000 + (int) taken.offset(), 0));
        Commit checkpoint = world.withStates(TableChange.checkpoint(
                world.table, world.write(rows, 4), List.of(new Advance(taken, taken.at(taken.offset() + 1)))));
        String key = world.name();
        return () -> {
            long before = world.revision();
            boolean owns = world.at(before).state().positions().contains(taken);
            try {
                boolean broken = world.perhapsBroken(() -> commits.commit(key, checkpoint));
                if (world.revision() != before) {
                    assertThat(owns).as("only the owner commits, and once").isTrue();
                    world.model.apply(world.revision(), ChangeKind.STREAM, Set.of(), rows);
                    world.note("stream", world.revision(), rows);
                }
                return broken;
            } catch (RowanException e) {
                assertThat(Conflict.of(e).orElseThrow()).isIn(Conflict.OFFSETS, Conflict.STALE);
                world.note("consumer refused");
                return false;
            }
        };
    }

    /** A query of now or of some past version, which takes its time over reading the files. */
    static Actor reader(World world) {
        List<Model.Change> changes = world.model.changes;
        long revision = changes.isEmpty() || world.random.nextBoolean()
                ? world.revision()
                : changes.get(world.random.nextInt(changes.size())).version;
        Optional<TableSnapshot> snapshot = world.ifKept(revision);
        long start = world.now();
        String node = world.name();
        return new Actor() {
            @Override
            public boolean step() {
                snapshot.ifPresent(read -> world.check(revision, read));
                world.note(snapshot.isPresent() ? "read" : "version gone", revision);
                return world.random.nextBoolean();
            }

            @Override
            public void heartbeat() {
                world.service.get(Garbage.class).reading(node, world.now() - start);
            }
        };
    }

    static void undo(World world) {
        List<Model.Change> open =
                world.model.changes.stream().filter(change -> change.kind.undoable() && !change.undone).toList();
        if (open.isEmpty()) {
            return;
        }
        Model.Change target = world.random.nextBoolean() ? open.getLast() : open.get(world.random.nextInt(open.size()));
        long before = world.revision();
        try {
            world.perhapsBroken(() -> world.service.get(Undo.class).attempt(world.table, target.version));
        } catch (RowanException e) {
            boolean justified = Conflict.of(e).equals(Optional.of(Conflict.LEASED))
                    || (e.getMessage().contains("no longer kept")
                            && world.service.get(Versions.class).keptFrom(world.table) >= target.version)
                    || (e.getMessage().contains("later") && world.model.isBuiltOn(target));
            assertThat(justified).as(e.getMessage()).isTrue();
            world.note("undo refused", e.getMessage());
        }
        if (world.revision() != before) {
            world.note("undo", world.revision(), target.version);
            world.model.undo(world.revision(), target);
        }
    }

    static void markUnused(World world) {
        Interval time = world.interval(4);
        long before = world.revision();
        Set<Model.Row> rows = Set.copyOf(world.read(
                world.at(before).table().segments().stream().filter(one -> time.encloses(one.chunk())).toList()));
        try {
            world.perhapsBroken(() -> world.service.get(Marks.class)
                    .markUnused(world.table, new SegmentChoice(time, Set.of(), Set.of())));
        } catch (RowanException e) {
            assertThat(Conflict.of(e)).contains(Conflict.LEASED);
        }
        if (world.revision() != before) {
            world.note("mark unused", world.revision(), time, rows);
            world.model.apply(world.revision(), ChangeKind.MARK_UNUSED, rows, Set.of());
        }
    }

    static void kill(World world, Interval time) {
        world.service.get(Garbage.class)
                .kill(new KillSpec(world.table, time, Set.of(), Long.MAX_VALUE, Long.MAX_VALUE));
    }

    static void condemn(World world) {
        world.service.get(History.class).trim(world.table);
        world.service.get(History.class).trim(world.view);
        world.service.get(Garbage.class).found(world.files.entrySet().stream()
                .map(file -> new Garbage.FoundFile(file.getKey(), file.getValue().writtenAt())).toList());
    }

    static void delete(World world) {
        Garbage garbage = world.service.get(Garbage.class);
        List<String> due = garbage.due();
        if (!due.isEmpty()) {
            due.forEach(world.files::remove);
            world.note("files deleted", due);
            garbage.deleted(due);
        }
    }
}
