package dev.rowan.metadata.task;

import org.springframework.data.repository.ListCrudRepository;

interface Leases extends ListCrudRepository<Lease, String> {}
