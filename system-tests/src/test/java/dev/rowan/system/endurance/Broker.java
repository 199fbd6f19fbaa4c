package dev.rowan.system.endurance;

import dev.rowan.service.Settings;
import dev.rowan.standalone.EmbeddedKafka;
import java.nio.file.Path;

/** A Kafka broker in a process of its own. */
public final class Broker {
    private Broker() {}

    public static void main(String[] arguments) throws InterruptedException {
        new EmbeddedKafka(Path.of(System.getenv(Settings.HOME), "data"), Integer.parseInt(System.getenv(Settings.PORT)))
                .start();
        Thread.currentThread().join();
    }
}
