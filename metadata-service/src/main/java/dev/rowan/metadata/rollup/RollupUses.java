package dev.rowan.metadata.rollup;

import org.springframework.data.repository.ListCrudRepository;

interface RollupUses extends ListCrudRepository<RollupUse, String> {}
