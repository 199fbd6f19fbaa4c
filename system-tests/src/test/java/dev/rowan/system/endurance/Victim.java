package dev.rowan.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.system.testing.Await;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A part of the cluster that the test has started, and can therefore kill, pause and start again. */
final class Victim {
    private final String name;
    private final Starter starter;
    private ProcessHandle process;

    @FunctionalInterface
    interface Starter {
        ProcessHandle start() throws IOException;
    }

    Victim(String name, ProcessHandle process, Starter starter) {
        this.name = name;
        this.process = process;
        this.starter = starter;
    }

    void kill() {
        family().forEach(ProcessHandle::destroyForcibly);
    }

    void killAndRestart() throws IOException {
        List<ProcessHandle> family = family();
        family.forEach(ProcessHandle::destroyForcibly);
        Await.until(() -> assertThat(family).noneMatch(ProcessHandle::isAlive));
        process = starter.start();
    }

    void pause(Duration time) throws IOException {
        try {
            signal("STOP");
            Await.rest(time);
        } finally {
            signal("CONT");
        }
    }

    private void signal(String signal) throws IOException {
        String pids = family().stream().map(member -> String.valueOf(member.pid())).collect(Collectors.joining(" "));
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + pids).start().onExit().join();
    }

    /** PostgreSQL has a process for each connection. */
    private List<ProcessHandle> family() {
        return Stream.concat(Stream.of(process), process.descendants()).toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
