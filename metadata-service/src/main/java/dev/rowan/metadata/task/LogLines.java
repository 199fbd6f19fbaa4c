package dev.rowan.metadata.task;

import java.util.List;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.Repository;

interface LogLines extends Repository<LogLine, Long> {
    @Query("select l.line from LogLine l where l.taskId = :taskId order by l.ticket")
    List<String> of(String taskId);
}
