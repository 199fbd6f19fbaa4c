package dev.rowan.metadata.supervisor;

import org.springframework.data.repository.ListCrudRepository;

interface StoredReports extends ListCrudRepository<StoredReport, String> {}
