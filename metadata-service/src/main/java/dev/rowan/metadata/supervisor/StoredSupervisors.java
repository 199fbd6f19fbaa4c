package dev.rowan.metadata.supervisor;

import java.util.Comparator;
import java.util.List;
import org.springframework.data.repository.ListCrudRepository;

interface StoredSupervisors extends ListCrudRepository<StoredSupervisor, String> {
    default List<StoredSupervisor> inOrder() {
        return findAll().stream().sorted(Comparator.comparing(stored -> stored.id)).toList();
    }
}
