package dev.rowan.metadata.catalog;

import org.springframework.data.repository.CrudRepository;

interface StoredSchemas extends CrudRepository<StoredSchema, String> {}
