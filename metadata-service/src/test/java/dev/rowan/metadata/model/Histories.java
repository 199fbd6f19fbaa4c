package dev.rowan.metadata.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.task.TaskFilter;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;

/** Runs seeded histories in which writers, readers and garbage collection interleave, pause and crash. */
public final class Histories {
    private static final Logger LOG = LoggerFactory.getLogger(Histories.class);
    private static final int STEPS = 50;
    private static final int MAX_ACTORS = 4;
    private static final List<ChangeKind> TASKS = List.of(
            ChangeKind.APPEND, ChangeKind.APPEND, ChangeKind.APPEND, ChangeKind.REPLACE, ChangeKind.REPLACE,
            ChangeKind.UPDATE, ChangeKind.DELETE, ChangeKind.COMPACT, ChangeKind.COMPACT);

    private final World.Service service;
    private final Map<String, Integer> outcomes = new TreeMap<>();

    public Histories(BeanFactory beans, Consumer<Duration> skip, BiPredicate<Integer, Runnable> breakAt) {
        this.service = new World.Service(beans, skip, breakAt);
    }

    /** Returns how often each thing happened. */
    public Map<String, Integer> run(long firstSeed, int count) {
        for (long seed = firstSeed; seed < firstSeed + count; seed++) {
            World world = new World(service, seed, outcomes);
            try {
                play(world);
                finish(world);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("History " + seed + ":\n" + String.join("\n", world.trace) + "\n" + e, e);
            }
            if ((seed - firstSeed + 1) % 100 == 0) {
                LOG.warn("{} histories have passed: {}", seed - firstSeed + 1, outcomes);
            }
        }
        return outcomes;
    }

    private void play(World world) {
        Random random = world.random;
        Set<Model.Row> first = world.newRows(new Interval(0, World.END_OF_TIME), 6);
        Commits commits = service.get(Commits.class);
        world.model.apply(
                commits.commit(world.name(), Commit.of(TableChange.append(world.table, world.write(first, 4)))),
                ChangeKind.APPEND, Set.of(), first);
        boolean viewed = random.nextBoolean();
        if (viewed) {
            commits.commit(world.name(),
                    Commit.of(TableChange.defineView(world.view, world.table, "{}", World.SCHEMA)));
        }
        List<Actor> actors = new ArrayList<>();
        for (int step = 0; step < STEPS; step++) {
            long before = world.revision();
            world.skip(Duration.ofMillis(1));
            if (actors.isEmpty() || (actors.size() < MAX_ACTORS && random.nextInt(3) == 0)) {
                begin(world, actors, viewed);
            } else {
                Actor actor = actors.get(random.nextInt(actors.size()));
                if (random.nextInt(40) == 0 || !actor.step()) {
                    actors.remove(actor);
                }
            }
            if (world.revision() != before) {
                world.checkNewest();
            }
        }
    }

    private void begin(World world, List<Actor> actors, boolean viewed) {
        Random random = world.random;
        int dice = random.nextInt(40);
        if (dice < 22) {
            actors.add(new TaskActor(world, dice == 0 && !viewed ? ChangeKind.DROP : TASKS.get(dice % TASKS.size())));
        } else if (dice < 25) {
            actors.add(Bystanders.consumer(world));
        } else if (dice < 28) {
            actors.add(Bystanders.reader(world));
        } else if (dice < 35) {
            Bystanders.undo(world);
        } else if (dice < 36) {
            Bystanders.markUnused(world);
        } else {
            collectGarbage(world, actors);
        }
    }

    /** Time passes, in which some workers are paused for longer than they hold their tasks. */
    private void collectGarbage(World world, List<Actor> actors) {
        Random random = world.random;
        if (random.nextInt(4) == 0) {
            world.perhapsBroken(() -> Bystanders.kill(world, world.interval(4)));
        }
        world.skip(Duration.ofHours(new int[] {2, 2, 100, 200}[random.nextInt(4)]));
        world.perhapsBroken(() -> Bystanders.condemn(world));
        world.skip(Duration.ofSeconds(5));
        actors.stream().filter(actor -> !(actor instanceof TaskActor) || random.nextInt(4) > 0)
                .forEach(Actor::heartbeat);
        world.perhapsBroken(() -> Bystanders.delete(world));
        world.checkNewest();
    }

    /** Every kept version is still whole, and in the end no file is left but those of the newest. */
    private void finish(World world) {
        world.model.changes.forEach(
                change -> world.ifKept(change.version).ifPresent(read -> world.check(change.version, read)));
        TaskStore tasks = service.get(TaskStore.class);
        tasks.list(TaskFilter.in(TaskState.PENDING, TaskState.WAITING, TaskState.RUNNING))
                .forEach(task -> tasks.shutdown(task.id()));
        Bystanders.kill(world, Interval.ETERNITY);
        world.skip(Duration.ofDays(8));
        Bystanders.condemn(world);
        world.skip(Duration.ofMinutes(1));
        Bystanders.delete(world);
        world.checkNewest();

        TableSnapshot last = world.at(world.revision());
        TableSnapshot view = service.get(CatalogApi.class).table(world.view, world.revision());
        assertThat(world.files.keySet()).isEqualTo(
                Stream.of(last.table().segments(), last.ids(), view.table().segments())
                        .flatMap(List::stream).map(SegmentRef::storageKey).collect(Collectors.toSet()));
    }
}
