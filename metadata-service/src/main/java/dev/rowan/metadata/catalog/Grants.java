package dev.rowan.metadata.catalog;

import java.util.List;

/** Tells the catalog who has leased what. */
public interface Grants {
    List<Grant> on(String table);
}
