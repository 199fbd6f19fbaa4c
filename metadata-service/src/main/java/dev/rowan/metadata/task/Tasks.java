package dev.rowan.metadata.task;

import dev.rowan.contracts.task.TaskState;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface Tasks extends CrudRepository<Task, String> {
    long countByState(TaskState state);

    // Workers ask these often, and Hibernate translates a query with a list for a parameter anew each time.
    @Query("select t from Task t where t.state = PENDING order by t.ticket limit 1")
    Optional<Task> oldestQueued();

    @Query("select t from Task t where t.state = RUNNING or t.state = WAITING order by t.ticket")
    List<Task> held();

    @Query("""
            select t from Task t
            where t.state in :states and (:table = '' or t.tableName = :table) and (:type = '' or t.type = :type)
              and t.createdAt >= :start and t.createdAt < :end
            order by t.ticket desc""")
    List<Task> newest(Collection<TaskState> states, String table, String type, long start, long end, Limit limit);
}
