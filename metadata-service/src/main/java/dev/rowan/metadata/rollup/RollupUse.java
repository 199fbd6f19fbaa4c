package dev.rowan.metadata.rollup;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class RollupUse {
    @Id
    String id;

    long queries;

    RollupUse() {}

    RollupUse(String id) {
        this.id = id;
    }
}
