package dev.rowan.engine.type;

/** A named, typed column. */
public record Field(String name, DataType type) {
    public static final Field TIME = new Field("__time", DataType.LONG);

    private static final String EVENT_TIME_PREFIX = "__time_of:";

    /** No table stores this. A scan that asks for it gets each row's position in its segment. */
    public static final Field ROW_ID = new Field(EVENT_TIME_PREFIX, DataType.LONG);

    /**
     * The hidden column that a first/last rollup metric is stored with. It holds the time of the event that each value
     * came from, which rollup has truncated away in {@code __time}.
     */
    public static Field eventTimeOf(String metric) {
        return new Field(EVENT_TIME_PREFIX + metric, DataType.LONG);
    }

    /** Whether users never see this column. */
    public boolean hidden() {
        return name.startsWith(EVENT_TIME_PREFIX);
    }
}
