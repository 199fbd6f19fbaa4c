package dev.rowan.metadata.task;

import org.springframework.data.repository.CrudRepository;

interface TaskPayloads extends CrudRepository<TaskPayload, String> {}
