package dev.rowan.metadata.node;

import org.springframework.data.repository.CrudRepository;

interface StoredNodes extends CrudRepository<StoredNode, String> {}
