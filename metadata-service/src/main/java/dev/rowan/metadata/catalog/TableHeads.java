package dev.rowan.metadata.catalog;

import org.springframework.data.repository.CrudRepository;

interface TableHeads extends CrudRepository<TableHead, String> {}
