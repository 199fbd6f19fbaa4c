package dev.rowan.contracts.supervisor;

/**
 * Records that the table may lack, because Kafka no longer has the committed offset.
 *
 * @param committed where reading should have gone on
 * @param earliest where the partition starts now
 * @param end where it ends now
 * @param skipped whether reading went on past it, as {@code resetOffsetAutomatically} allows
 */
public record Gap(String topic, int partition, Cause cause, long committed, long earliest, long end, boolean skipped) {
    public enum Cause {
        /** The committed offset is before the partition's start. */
        EXPIRED,
        /** It is past the partition's end. */
        TRUNCATED,
        /** The topic has another id. */
        TOPIC_RECREATED
    }

    public String describe() {
        String place = "partition " + partition + " of topic [" + topic + "]";
        String what = switch (cause) {
            case EXPIRED -> "Offsets %d to %d of %s expired before they were read: %d in all"
                    .formatted(committed, earliest - 1, place, earliest - committed);
            case TRUNCATED -> "Reading had reached offset %d of %s, which now ends at %d"
                    .formatted(committed, place, end);
            case TOPIC_RECREATED -> ("Reading had reached offset %d of %s, but the topic was deleted and created "
                    + "again, and now runs from %d to %d").formatted(committed, place, earliest, end);
        };
        return what + (skipped
                ? ". Reading went on at offset " + (cause == Cause.TRUNCATED ? end : earliest)
                : ". To go on without them, use resetOffsets or reset");
    }
}
