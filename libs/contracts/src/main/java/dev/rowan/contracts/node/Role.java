package dev.rowan.contracts.node;

/** The four services. A standalone process has every role. */
public enum Role {
    METADATA("coordinator"),
    INGESTION("overlord"),
    SEGMENT("historical"),
    QUERY("broker");

    private final String druidName;

    Role(String druidName) {
        this.druidName = druidName;
    }

    /** The nearest of Druid's server types. */
    public String druidName() {
        return druidName;
    }
}
