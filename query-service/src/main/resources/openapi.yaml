openapi: "3.0.3"
info:
  title: Rowan
  version: "0.1.0"
  description: >-
    A real-time analytics database that speaks Apache Druid's HTTP API. The schemas give the usual spelling of each
    request. As Druid does, the server also takes enumerated values in any case, and numbers and booleans as text.
  license:
    name: Apache-2.0
servers: [{url: /}]
security: [{basic: []}, {bearer: []}, {}]
tags:
  - name: Queries
    description: SQL and native JSON queries
  - name: Tasks
    description: Batch loads and other work that changes tables
  - name: Streams
    description: Kafka supervisors and pushed events
  - name: Tables
    description: Tables, their segments, history and retention
  - name: Compaction
    description: Automatic compaction
  - name: Lookups
    description: Named maps
  - name: Status
    description: Health, metrics and this document
paths:
  /druid/v2/sql:
    post:
      tags: [Queries]
      operationId: querySql
      summary: Run an SQL statement
      description: >-
        The result is streamed, and a failure after its first bytes breaks the connection. A statement that writes
        runs as a task, which the call waits for.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SqlRequest"}
            example: {query: "SELECT TABLE_SCHEMA, TABLE_NAME FROM INFORMATION_SCHEMA.TABLES"}
          text/plain: {schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {$ref: "#/components/schemas/SqlResult"}}
            text/csv: {schema: {type: string}}
            text/plain: {schema: {type: string}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/sql/{id}:
    delete:
      tags: [Queries]
      operationId: cancelSql
      summary: Cancel an SQL query on this node
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses: {"202": {description: Accepted}, default: {$ref: "#/components/responses/Failure"}}
  /druid/v2:
    post:
      tags: [Queries]
      operationId: queryNative
      summary: Run a native query
      parameters: [{name: pretty, in: query, schema: {type: boolean}}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NativeQuery"}
            example:
              queryType: timeseries
              dataSource: example_visits
              intervals: ["2025-01-01/2026-01-01"]
              granularity: day
              aggregations: [{type: count, name: visits}]
              context: {skipEmptyBuckets: true}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/NativeResult"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/{id}:
    delete:
      tags: [Queries]
      operationId: cancelNative
      summary: Cancel a native query on this node
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses: {"202": {description: Accepted}, default: {$ref: "#/components/responses/Failure"}}
  /druid/indexer/v1/task:
    post:
      tags: [Tasks]
      operationId: submitTask
      summary: Queue a task durably
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Task"}
            example:
              type: index_parallel
              spec:
                dataSchema:
                  dataSource: example_visits
                  timestampSpec: {column: timestamp}
                  dimensionsSpec: {dimensions: [page]}
                ioConfig:
                  inputSource: {type: inline, data: "timestamp,page\n2025-01-06T09:00:00Z,/"}
                  inputFormat: {type: csv, findColumnsFromHeader: true}
                  appendToExisting: true
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/sql/avatica:
    post:
      tags: [Queries]
      operationId: callJdbc
      summary: One call of Avatica's JDBC protocol, in JSON
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200": {description: Avatica's reply, content: {application/json: {schema: {type: object}}}}
        "500": {description: Avatica's error, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/sql/avatica-protobuf:
    post:
      tags: [Queries]
      operationId: callJdbcInProtobuf
      summary: One call of Avatica's JDBC protocol, in protobuf
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200":
          description: Avatica's reply
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        "500":
          description: Avatica's error
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/sql/task:
    post:
      tags: [Tasks]
      operationId: submitSql
      summary: Queue an SQL statement that writes
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SqlRequest"}
            example:
              query: >-
                INSERT INTO example_visits SELECT TIMESTAMP '2025-01-07' AS __time, '/' AS page PARTITIONED BY DAY
      responses:
        "202": {description: Accepted, content: {application/json: {schema: {$ref: "#/components/schemas/SqlTaskId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/task/{id}:
    get:
      tags: [Tasks]
      operationId: getTask
      summary: A task's spec, without its secrets
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskPayload"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/task/{id}/status:
    get:
      tags: [Tasks]
      operationId: getTaskStatus
      summary: A task's status
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskStatusReply"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/taskStatus:
    post:
      tags: [Tasks]
      operationId: getTaskStatuses
      summary: The statuses of the tasks with these ids
      requestBody: {required: true, content: {application/json: {schema: {type: array, items: {type: string}}}}}
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {type: object, additionalProperties: {$ref: "#/components/schemas/TaskStatus"}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/task/{id}/reports:
    get:
      tags: [Tasks]
      operationId: getTaskReports
      summary: What became of each input row
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskReports"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/task/{id}/log:
    get:
      tags: [Tasks]
      operationId: getTaskLog
      summary: A task's log
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - name: offset
          in: query
          description: Bytes to skip. A negative number counts from the end
          schema: {type: integer, format: int64}
      responses:
        "200": {description: OK, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/task/{id}/shutdown:
    post:
      tags: [Tasks]
      operationId: shutDownTask
      summary: Fail a task, unless it has ended
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/sql/task/{id}/shutdown:
    post:
      tags: [Tasks]
      operationId: shutDownSqlTask
      summary: Fail a task, unless it has ended
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/datasources/{table}/shutdownAllTasks:
    post:
      tags: [Tasks]
      operationId: shutDownAllTasks
      summary: Fail a table's active tasks
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/tasks:
    get:
      tags: [Tasks]
      operationId: listTasks
      summary: Active tasks, then those that ended in the last day
      parameters:
        - {name: state, in: query, schema: {type: string, enum: [running, pending, waiting, complete]}}
        - {name: datasource, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
        - {name: createdTimeInterval, in: query, schema: {type: string}}
        - {name: max, in: query, description: The most ended tasks to list, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/TaskStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/runningTasks:
    get:
      tags: [Tasks]
      operationId: listRunningTasks
      summary: The tasks that are running
      parameters:
        - {name: datasource, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/TaskStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/pendingTasks:
    get:
      tags: [Tasks]
      operationId: listPendingTasks
      summary: The tasks that are pending
      parameters:
        - {name: datasource, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/TaskStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/waitingTasks:
    get:
      tags: [Tasks]
      operationId: listWaitingTasks
      summary: The tasks that are waiting
      parameters:
        - {name: datasource, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/TaskStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/completeTasks:
    get:
      tags: [Tasks]
      operationId: listCompleteTasks
      summary: The tasks that are complete
      parameters:
        - {name: datasource, in: query, schema: {type: string}}
        - {name: type, in: query, schema: {type: string}}
        - {name: createdTimeInterval, in: query, schema: {type: string}}
        - {name: max, in: query, description: The most ended tasks to list, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/TaskStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/sampler:
    post:
      tags: [Tasks]
      operationId: sample
      summary: Show what a load would make of its first records
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SampleRequest"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Sample"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /rowan/v1/uploads:
    post:
      tags: [Tasks]
      operationId: upload
      summary: Stage a file, and get the input source that reads it
      parameters: [{name: name, in: query, description: Its ending tells the compression, schema: {type: string}}]
      requestBody: {required: true, content: {application/octet-stream: {schema: {type: string, format: binary}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/UploadSource"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /rowan/v1/uploads/{id}:
    delete:
      tags: [Tasks]
      operationId: deleteUpload
      summary: Delete a staged file
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/datasources:
    get:
      tags: [Tables]
      operationId: listQueryableTables
      summary: The tables' names
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/datasources/{table}:
    get:
      tags: [Tables]
      operationId: getColumns
      summary: A table's columns
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TableColumns"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/datasources/{table}/dimensions:
    get:
      tags: [Tables]
      operationId: getDimensions
      summary: A table's dimensions
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v2/datasources/{table}/metrics:
    get:
      tags: [Tables]
      operationId: getMetrics
      summary: A table's metrics
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/config:
    get:
      tags: [Lookups]
      operationId: listLookupTiers
      summary: The tiers. Queries see only __default
      parameters: [{name: discover, in: query, schema: {type: boolean}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Lookups]
      operationId: putLookups
      summary: Store lookups by tier and name, all or none
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: {type: object, additionalProperties: {$ref: "#/components/schemas/Lookup"}}
      responses:
        "202":
          description: Accepted
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: object, additionalProperties: {$ref: "#/components/schemas/Lookup"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/config/all:
    get:
      tags: [Lookups]
      operationId: getAllLookups
      summary: Every lookup, by tier and name
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: object, additionalProperties: {$ref: "#/components/schemas/Lookup"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/config/{tier}:
    get:
      tags: [Lookups]
      operationId: listLookups
      summary: A tier's names, or with detailed its lookups by name
      parameters:
        - {name: tier, in: path, required: true, schema: {type: string}}
        - {name: detailed, in: query, schema: {type: boolean}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {oneOf: [{type: array, items: {type: string}}, {type: object, additionalProperties: true}]}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      tags: [Lookups]
      operationId: deleteLookupTier
      summary: Remove a tier's lookups
      parameters: [{name: tier, in: path, required: true, schema: {type: string}}]
      responses: {"202": {description: Accepted}, default: {$ref: "#/components/responses/Failure"}}
  /druid/coordinator/v1/lookups/config/{tier}/{name}:
    get:
      tags: [Lookups]
      operationId: getLookup
      summary: One lookup
      parameters:
        - {name: tier, in: path, required: true, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Lookup"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Lookups]
      operationId: putLookup
      summary: Store one lookup
      parameters:
        - {name: tier, in: path, required: true, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Lookup"}}}}
      responses: {"202": {description: Accepted}, default: {$ref: "#/components/responses/Failure"}}
    delete:
      tags: [Lookups]
      operationId: deleteLookup
      summary: Remove one lookup
      parameters:
        - {name: tier, in: path, required: true, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
      responses: {"202": {description: Accepted}, default: {$ref: "#/components/responses/Failure"}}
  /druid/coordinator/v1/lookups/status:
    get:
      tags: [Lookups]
      operationId: getAllLookupStatuses
      summary: The status of every lookup
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: object, additionalProperties: {$ref: "#/components/schemas/LookupStatus"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/status/{tier}:
    get:
      tags: [Lookups]
      operationId: getLookupStatuses
      summary: The status of a tier's lookups
      parameters: [{name: tier, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: object, additionalProperties: {$ref: "#/components/schemas/LookupStatus"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/status/{tier}/{name}:
    get:
      tags: [Lookups]
      operationId: getLookupStatus
      summary: The status of one lookup
      parameters:
        - {name: tier, in: path, required: true, schema: {type: string}}
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/LookupStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/nodeStatus:
    get:
      tags: [Lookups]
      operationId: getAllNodeLookups
      summary: The lookups by tier and node
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: object, additionalProperties: {$ref: "#/components/schemas/NodeLookups"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/nodeStatus/{tier}:
    get:
      tags: [Lookups]
      operationId: getTierNodeLookups
      summary: A tier's lookups by node
      parameters: [{name: tier, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {type: object, additionalProperties: {$ref: "#/components/schemas/NodeLookups"}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/lookups/nodeStatus/{tier}/{node}:
    get:
      tags: [Lookups]
      operationId: getNodeLookups
      summary: One node's lookups
      parameters:
        - {name: tier, in: path, required: true, schema: {type: string}}
        - {name: node, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/NodeLookups"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v1/lookups/introspect/{name}:
    get:
      tags: [Lookups]
      operationId: getLookupEntries
      summary: A lookup's entries
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v1/lookups/introspect/{name}/keys:
    get:
      tags: [Lookups]
      operationId: getLookupKeys
      summary: A lookup's keys
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v1/lookups/introspect/{name}/values:
    get:
      tags: [Lookups]
      operationId: getLookupValues
      summary: A lookup's values
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/v1/lookups/introspect/{name}/version:
    get:
      tags: [Lookups]
      operationId: getLookupVersion
      summary: A lookup's version
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor:
    post:
      tags: [Streams]
      operationId: submitSupervisor
      summary: Create or update a supervisor
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Supervisor"}
            example:
              type: kafka
              spec:
                dataSchema:
                  dataSource: example_clicks
                  timestampSpec: {column: timestamp}
                  dimensionsSpec: {useSchemaDiscovery: true}
                ioConfig: {topic: clicks, inputFormat: {type: json}, useEarliestOffset: true}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SupervisorId"}}}}
        default: {$ref: "#/components/responses/Failure"}
    get:
      tags: [Streams]
      operationId: listSupervisors
      summary: The ids, or with a parameter an object for each
      parameters:
        - {name: state, in: query, schema: {type: boolean}}
        - {name: full, in: query, schema: {type: string}}
        - {name: system, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ListedSupervisor"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/history:
    get:
      tags: [Streams]
      operationId: getSupervisorHistories
      summary: Every supervisor's specs, newest first
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: array, items: {$ref: "#/components/schemas/SupervisorVersion"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}:
    get:
      tags: [Streams]
      operationId: getSupervisor
      summary: Its spec, without secrets
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/status:
    get:
      tags: [Streams]
      operationId: getSupervisorStatus
      summary: Its state, offsets and lag
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/SupervisorStatusReply"}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/health:
    get:
      tags: [Streams]
      operationId: getSupervisorHealth
      summary: "200 if it is healthy, and 503 otherwise"
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/stats:
    get:
      tags: [Streams]
      operationId: getSupervisorStats
      summary: Row counts by consumer
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: object, additionalProperties: {$ref: "#/components/schemas/ConsumerStats"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/history:
    get:
      tags: [Streams]
      operationId: getSupervisorHistory
      summary: Its specs, newest first
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/SupervisorVersion"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/suspend:
    post:
      tags: [Streams]
      operationId: suspendSupervisor
      summary: Commit what it has read, and pause
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/resume:
    post:
      tags: [Streams]
      operationId: resumeSupervisor
      summary: Go on reading
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/reset:
    post:
      tags: [Streams]
      operationId: resetSupervisor
      summary: Forget its offsets
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SupervisorId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/terminate:
    post:
      tags: [Streams]
      operationId: terminateSupervisor
      summary: Stop it and remove it
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SupervisorId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/shutdown:
    post:
      tags: [Streams]
      operationId: shutdownSupervisor
      summary: The same as terminate
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SupervisorId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/{id}/resetOffsets:
    post:
      tags: [Streams]
      operationId: resetOffsets
      summary: Set where some partitions are read from
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/OffsetReset"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/SupervisorId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/suspendAll:
    post:
      tags: [Streams]
      operationId: suspendAllSupervisors
      summary: Suspend every supervisor
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/resumeAll:
    post:
      tags: [Streams]
      operationId: resumeAllSupervisors
      summary: Resume every supervisor
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/supervisor/terminateAll:
    post:
      tags: [Streams]
      operationId: terminateAllSupervisors
      summary: Terminate every supervisor
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/post/{table}:
    post:
      tags: [Streams]
      operationId: push
      summary: Store events durably
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - name: Idempotency-Key
          in: header
          description: Makes it safe to send the same request again
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, items: {type: object, additionalProperties: true}}
            example: [{timestamp: "2025-01-06T09:00:00Z", page: /}]
          application/x-ndjson: {schema: {type: string}}
          text/plain: {schema: {type: string}}
          application/x-jackson-smile: {schema: {type: string, format: binary}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/PushReply"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /v1/post:
    post:
      tags: [Streams]
      operationId: pushToTables
      summary: Store events that each name their table in dataSource
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, items: {type: object, additionalProperties: true}}
            example: [{dataSource: example_pushes, timestamp: "2025-01-06T09:00:00Z", page: /}]
          application/x-ndjson: {schema: {type: string}}
          text/plain: {schema: {type: string}}
          application/x-jackson-smile: {schema: {type: string, format: binary}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/PushReply"}}}}
        default: {$ref: "#/components/responses/Failure"}
      parameters:
        - name: Idempotency-Key
          in: header
          description: Makes it safe to send the same request again
          schema: {type: string}
  /druid/coordinator/v1/datasources:
    get:
      tags: [Tables]
      operationId: listTables
      summary: The tables
      parameters:
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ListedTable"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}:
    get:
      tags: [Tables]
      operationId: getTable
      summary: A table's totals, or with full its segments
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      tags: [Tables]
      operationId: markAllUnused
      summary: Take all segments out
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Tables]
      operationId: markAllUsed
      summary: Bring all segments back
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/intervals:
    get:
      tags: [Tables]
      operationId: listTableIntervals
      summary: A table's time chunks
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {description: "Its shape depends on the parameters, as in Druid"}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/intervals/{interval}:
    get:
      tags: [Tables]
      operationId: getTableInterval
      summary: A table's segments in an interval, written as start_end
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: path, required: true, schema: {type: string}}
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {description: "Its shape depends on the parameters, as in Druid"}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      tags: [Tables]
      operationId: kill
      summary: Queue a kill task for an interval
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/intervals/{interval}/serverview:
    get:
      tags: [Tables]
      operationId: getServerView
      summary: Where the segments of an interval are kept
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/segments:
    get:
      tags: [Tables]
      operationId: listSegments
      summary: A table's segments
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ListedSegment"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/segments/{id}:
    get:
      tags: [Tables]
      operationId: getSegment
      summary: One segment and its nodes
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ServedSegment"}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      tags: [Tables]
      operationId: markOneUnused
      summary: Take one segment out
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Tables]
      operationId: markOneUsed
      summary: Bring one segment back
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/tiers:
    get:
      tags: [Tables]
      operationId: listTableTiers
      summary: The one tier
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/loadstatus:
    get:
      tags: [Tables]
      operationId: getTableLoadStatus
      summary: "100: what is committed can be queried"
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/handoffComplete:
    get:
      tags: [Tables]
      operationId: isHandoffComplete
      summary: Always true
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/metadata/datasources:
    get:
      tags: [Tables]
      operationId: listStoredTables
      summary: The tables in the catalog
      parameters:
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
        - name: includeUnused
          in: query
          description: Present to list tables that have only unused segments
          schema: {type: string}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ListedTable"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/metadata/datasources/{table}:
    get:
      tags: [Tables]
      operationId: getStoredTable
      summary: A table with its segments
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/StoredTable"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/metadata/datasources/{table}/segments:
    get:
      tags: [Tables]
      operationId: listStoredSegments
      summary: A table's segments
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ListedSegment"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Tables]
      operationId: findSegments
      summary: The segments that overlap these intervals
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      requestBody: {required: true, content: {application/json: {schema: {type: array, items: {type: string}}}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/ListedSegment"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/metadata/datasources/{table}/segments/{id}:
    get:
      tags: [Tables]
      operationId: getStoredSegment
      summary: One segment
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: includeUnused, in: query, schema: {type: boolean}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Segment"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/metadata/datasources/{table}/unusedSegments:
    get:
      tags: [Tables]
      operationId: listUnusedSegments
      summary: The segments that only the history still holds
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer}}
        - {name: lastSegmentId, in: query, schema: {type: string}}
        - {name: sortOrder, in: query, schema: {type: string, enum: [ASC, DESC]}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/UnusedSegment"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/metadata/segments:
    get:
      tags: [Tables]
      operationId: listAllSegments
      summary: The segments of all tables
      parameters:
        - {name: datasources, in: query, schema: {type: array, items: {type: string}, nullable: true}}
        - {name: includeOvershadowedStatus, in: query, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/loadstatus:
    get:
      tags: [Tables]
      operationId: getLoadStatus
      summary: "100 for each table"
      parameters:
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/loadqueue:
    get:
      tags: [Tables]
      operationId: getLoadQueues
      summary: An empty queue for each segment node
      parameters:
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {type: object, additionalProperties: {type: object, additionalProperties: true}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/intervals:
    get:
      tags: [Tables]
      operationId: listIntervals
      summary: Totals by time chunk and table
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {type: object, additionalProperties: {type: object, additionalProperties: true}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/intervals/{interval}:
    get:
      tags: [Tables]
      operationId: getInterval
      summary: Totals of an interval
      parameters:
        - {name: interval, in: path, required: true, schema: {type: string}}
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/servers:
    get:
      tags: [Tables]
      operationId: listServers
      summary: The segment nodes
      parameters:
        - {name: simple, in: query, description: "Present, with any value, for totals", schema: {type: string}}
        - name: full
          in: query
          description: Present, with any value, for whole descriptions
          schema: {type: string}
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {nullable: true}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/tiers:
    get:
      tags: [Tables]
      operationId: listTiers
      summary: The one tier
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/isLeader:
    get:
      tags: [Tables]
      operationId: isLeader
      summary: "Always true: every replica does what a leader does"
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/rules:
    get:
      tags: [Tables]
      operationId: getAllRules
      summary: The retention rules by table
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: object, additionalProperties: {type: array, items: {$ref: "#/components/schemas/Rule"}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/rules/{table}:
    get:
      tags: [Tables]
      operationId: getRules
      summary: A table's retention rules
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: full, in: query, description: Present to add the default rules, schema: {type: string}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Rule"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Tables]
      operationId: setRules
      summary: Set a table's retention rules, or those of _default
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Rule"}}}}
      responses: {"200": {description: OK}, default: {$ref: "#/components/responses/Failure"}}
  /druid/coordinator/v1/rules/history:
    get:
      tags: [Tables]
      operationId: getAllRuleChanges
      summary: Changes to retention rules
      parameters:
        - {name: interval, in: query, schema: {type: string}}
        - {name: count, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/RuleChange"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/rules/{table}/history:
    get:
      tags: [Tables]
      operationId: getRuleChanges
      summary: Changes to a table's retention rules
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: query, schema: {type: string}}
        - {name: count, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/RuleChange"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/leader:
    get:
      tags: [Tables]
      operationId: getLeader
      summary: The address of the replica that answers
      responses:
        "200": {description: OK, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /rowan/v1/tables/{table}/undo:
    post:
      tags: [Tables]
      operationId: undo
      summary: Revert a table's newest change
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - name: commit
          in: query
          description: The change to revert, from sys.commits. It makes a retry harmless
          schema: {type: integer, format: int64}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Undone"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/markUnused:
    post:
      tags: [Tables]
      operationId: markUnused
      summary: Take segments out of the table
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SegmentChoice"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/datasources/{table}/markUsed:
    post:
      tags: [Tables]
      operationId: markUsed
      summary: Bring segments back
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SegmentChoice"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/datasources/{table}/markUnused:
    post:
      tags: [Tables]
      operationId: markUnusedAtOverlord
      summary: Take segments out of the table
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SegmentChoice"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/datasources/{table}/markUsed:
    post:
      tags: [Tables]
      operationId: markUsedAtOverlord
      summary: Bring segments back
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SegmentChoice"}}}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/datasources/{table}:
    delete:
      tags: [Tables]
      operationId: markAllUnusedAtOverlord
      summary: Take all segments out
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Tables]
      operationId: markAllUsedAtOverlord
      summary: Bring all segments back
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/datasources/{table}/segments/{id}:
    delete:
      tags: [Tables]
      operationId: markOneUnusedAtOverlord
      summary: Take one segment out
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Tables]
      operationId: markOneUsedAtOverlord
      summary: Bring one segment back
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/ChangedSegments"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/datasources/{table}/intervals/{interval}:
    delete:
      tags: [Tables]
      operationId: killAtOverlord
      summary: Queue a kill task for an interval
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/TaskId"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/config/compaction:
    get:
      tags: [Compaction]
      operationId: getCompactionConfigs
      summary: Every table's configuration
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/CompactionConfigs"}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Compaction]
      operationId: setCompactionConfig
      summary: Set a table's configuration
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CompactionConfig"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/config/compaction/{table}:
    get:
      tags: [Compaction]
      operationId: getCompactionConfig
      summary: A table's configuration
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CompactionConfig"}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      tags: [Compaction]
      operationId: deleteCompactionConfig
      summary: Remove a table's configuration
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/config/compaction/{table}/history:
    get:
      tags: [Compaction]
      operationId: getCompactionChanges
      summary: Changes to a table's configuration
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: query, schema: {type: string}}
        - {name: count, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/CompactionChange"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/compaction/config/datasources:
    get:
      tags: [Compaction]
      operationId: getCompactionConfigsAtOverlord
      summary: Every table's configuration
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/CompactionConfigs"}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/compaction/config/datasources/{table}:
    get:
      tags: [Compaction]
      operationId: getCompactionConfigAtOverlord
      summary: A table's configuration
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CompactionConfig"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Compaction]
      operationId: setCompactionConfigAtOverlord
      summary: Set a table's configuration
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CompactionConfig"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      tags: [Compaction]
      operationId: deleteCompactionConfigAtOverlord
      summary: Remove a table's configuration
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/compaction/config/datasources/{table}/history:
    get:
      tags: [Compaction]
      operationId: getCompactionChangesAtOverlord
      summary: Changes to a table's configuration
      parameters:
        - {name: table, in: path, required: true, schema: {type: string}}
        - {name: interval, in: query, schema: {type: string}}
        - {name: count, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: array, items: {$ref: "#/components/schemas/CompactionChange"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/config/compaction/taskslots:
    post:
      tags: [Compaction]
      operationId: setCompactionSlots
      summary: Limit how many compactions run at once
      parameters:
        - {name: ratio, in: query, schema: {type: number, format: double}}
        - {name: max, in: query, schema: {type: integer}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/compaction/config/cluster:
    get:
      tags: [Compaction]
      operationId: getCompactionSlots
      summary: How many compactions may run at once
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CompactionSlots"}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      tags: [Compaction]
      operationId: setCompactionSlotsAtOverlord
      summary: Limit how many compactions run at once
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CompactionSlots"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/compaction/status:
    get:
      tags: [Compaction]
      operationId: getCompactionStatuses
      summary: What awaits compaction in each table
      parameters: [{name: dataSource, in: query, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: array, items: {$ref: "#/components/schemas/CompactionStatus"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/compaction/status/datasources:
    get:
      tags: [Compaction]
      operationId: getCompactionStatusesAtOverlord
      summary: What awaits compaction in each table
      parameters: [{name: dataSource, in: query, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {type: array, items: {$ref: "#/components/schemas/CompactionStatus"}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/indexer/v1/compaction/status/datasources/{table}:
    get:
      tags: [Compaction]
      operationId: getCompactionStatus
      summary: What awaits compaction in a table
      parameters: [{name: table, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/CompactionStatus"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/compaction/progress:
    get:
      tags: [Compaction]
      operationId: getCompactionProgress
      summary: The bytes that await compaction
      parameters: [{name: dataSource, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: integer, format: int64}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/coordinator/v1/compaction/compact:
    post:
      tags: [Compaction]
      operationId: compactNow
      summary: Queue the compactions that are due
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /status:
    get:
      tags: [Status]
      operationId: getStatus
      summary: Versions and memory
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /rowan/v1/me:
    get:
      tags: [Status]
      operationId: getCaller
      summary: Who the credentials stand for
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  name: {type: string, nullable: true, description: Null if the server asks for no credentials}
                  admin: {type: boolean, description: Whether they have the right admin on all tables}
                  rights:
                    type: object
                    description: The names that each right covers. One may end in a star
                    properties:
                      read: {type: array, items: {type: string}}
                      write: {type: array, items: {type: string}}
                      admin: {type: array, items: {type: string}}
                      lookups: {type: array, items: {type: string}}
                      external: {type: boolean}
        default: {$ref: "#/components/responses/Failure"}
  /status/health:
    get:
      tags: [Status]
      operationId: isHealthy
      summary: true once the process is ready, and 503 otherwise
      security: []
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /status/properties:
    get:
      tags: [Status]
      operationId: getProperties
      summary: The process's settings
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /status/selfDiscovered/status:
    get:
      tags: [Status]
      operationId: getDiscovery
      summary: Whether the process has joined its cluster
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /druid/broker/v1/loadstatus:
    get:
      tags: [Status]
      operationId: getBrokerStatus
      summary: Whether the process is ready
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object, additionalProperties: {type: boolean}}}}
        default: {$ref: "#/components/responses/Failure"}
  /rowan/v1/services:
    get:
      tags: [Status]
      operationId: listServices
      summary: The health and load of each live process
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Service"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /rowan/v1/fanout:
    get:
      tags: [Status]
      operationId: getFanOut
      summary: What this query service has exchanged with segment nodes
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/FanOut"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /actuator/prometheus:
    get:
      tags: [Status]
      operationId: getPrometheusMetrics
      summary: The metrics, in Prometheus's format
      description: In a cluster, only on the management port.
      responses:
        "200": {description: OK, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}
  /actuator/health:
    get:
      tags: [Status]
      operationId: getHealth
      summary: The same as readiness
      description: In a cluster, only on the management port.
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /actuator/health/liveness:
    get:
      tags: [Status]
      operationId: getLiveness
      summary: Whether the process answers
      description: In a cluster, only on the management port.
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /actuator/health/readiness:
    get:
      tags: [Status]
      operationId: getReadiness
      summary: Whether the process wants requests
      description: In a cluster, only on the management port.
      responses:
        "200": {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Failure"}
  /v3/api-docs:
    get:
      tags: [Status]
      operationId: getOpenApi
      summary: This document
      responses:
        "200": {description: OK, content: {application/json: {schema: {type: object, additionalProperties: true}}}}
        default: {$ref: "#/components/responses/Failure"}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    bearer: {type: http, scheme: bearer, bearerFormat: JWT}
  responses:
    Failure:
      description: A refusal (4xx) or a failure (5xx)
      content: {application/json: {schema: {$ref: "#/components/schemas/ErrorReply"}}}
  schemas:
    ErrorReply:
      type: object
      required: [error, category, errorMessage]
      properties:
        error: {type: string}
        errorCode: {type: string}
        persona: {type: string, enum: [USER, OPERATOR]}
        category:
          type: string
          enum:
            [INVALID_INPUT, UNAUTHORIZED, FORBIDDEN, NOT_FOUND, CONFLICT, CAPACITY_EXCEEDED, CANCELED,
             RUNTIME_FAILURE, SERVICE_UNAVAILABLE, TIMEOUT]
        errorMessage: {type: string}
        context: {type: object, additionalProperties: {type: string}, nullable: true}
    SqlRequest:
      type: object
      required: [query]
      properties:
        query: {type: string, description: "One statement, after any number of SET statements"}
        parameters: {type: array, items: {$ref: "#/components/schemas/SqlParameter"}, nullable: true}
        resultFormat:
          type: string
          enum: [object, array, objectLines, arrayLines, csv]
          description: "Default: object"
        header: {type: boolean, description: Start with the column names}
        typesHeader: {type: boolean}
        sqlTypesHeader: {type: boolean}
        context: {$ref: "#/components/schemas/SqlContext"}
    SqlParameter:
      type: object
      required: [type]
      properties:
        type: {type: string, description: "An SQL type, such as VARCHAR, BIGINT, DOUBLE, TIMESTAMP or ARRAY"}
        value: {nullable: true}
    SqlContext:
      type: object
      description: Other keys are ignored
      properties:
        sqlQueryId: {type: string, description: The name to cancel it by}
        sqlTimeZone: {type: string, description: "Default: UTC"}
        sqlCurrentTimestamp: {type: string}
        sqlOuterLimit: {type: integer, format: int64}
        sqlStringifyArrays: {type: boolean, description: "Default: true"}
        sqlFinalizeOuterSketches: {type: boolean, description: "Default: false"}
        dryRun: {type: boolean, description: "For a statement that writes: do all but commit"}
        timeout: {type: integer, format: int64, description: "Milliseconds, or 0 for none. Default: 300000"}
        useCache: {type: boolean, description: "Default: true"}
        populateCache: {type: boolean, description: "Default: true"}
        allowStaleCatalog:
          type: boolean
          description: While the catalog is down, answer from its last known revision
      additionalProperties: true
    QueryContext:
      type: object
      description: Other keys are ignored
      properties:
        queryId: {type: string, description: The name to cancel it by}
        skipEmptyBuckets: {type: boolean}
        grandTotal: {type: boolean}
        timestampResultField: {type: string}
        resultAsArray: {type: boolean}
        sortByDimsFirst: {type: boolean}
        finalize: {type: boolean, description: "Default: true"}
        timeout: {type: integer, format: int64, description: "Milliseconds, or 0 for none. Default: 300000"}
        useCache: {type: boolean, description: "Default: true"}
        populateCache: {type: boolean, description: "Default: true"}
        allowStaleCatalog:
          type: boolean
          description: While the catalog is down, answer from its last known revision
      additionalProperties: true
    NativeQuery:
      description: One of Druid's JSON queries
      oneOf:
        - {$ref: "#/components/schemas/TimeseriesQuery"}
        - {$ref: "#/components/schemas/TopNQuery"}
        - {$ref: "#/components/schemas/GroupByQuery"}
        - {$ref: "#/components/schemas/ScanQuery"}
        - {$ref: "#/components/schemas/SearchQuery"}
        - {$ref: "#/components/schemas/TimeBoundaryQuery"}
        - {$ref: "#/components/schemas/DataSourceMetadataQuery"}
        - {$ref: "#/components/schemas/SegmentMetadataQuery"}
    TimeseriesQuery:
      type: object
      required: [queryType, dataSource, intervals]
      properties:
        queryType: {type: string, enum: [timeseries]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        filter: {$ref: "#/components/schemas/Filter"}
        virtualColumns: {type: array, items: {$ref: "#/components/schemas/VirtualColumn"}, nullable: true}
        granularity: {$ref: "#/components/schemas/Granularity"}
        aggregations: {type: array, items: {$ref: "#/components/schemas/Aggregator"}, nullable: true}
        postAggregations: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}, nullable: true}
        descending: {type: boolean}
        limit: {type: integer, format: int64}
    TopNQuery:
      type: object
      required: [queryType, dataSource, intervals, dimension, metric, threshold]
      properties:
        queryType: {type: string, enum: [topN]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        filter: {$ref: "#/components/schemas/Filter"}
        virtualColumns: {type: array, items: {$ref: "#/components/schemas/VirtualColumn"}, nullable: true}
        dimension: {$ref: "#/components/schemas/Dimension"}
        metric: {$ref: "#/components/schemas/TopNMetric"}
        threshold: {type: integer}
        granularity: {$ref: "#/components/schemas/Granularity"}
        aggregations: {type: array, items: {$ref: "#/components/schemas/Aggregator"}, nullable: true}
        postAggregations: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}, nullable: true}
    GroupByQuery:
      type: object
      required: [queryType, dataSource, intervals]
      properties:
        queryType: {type: string, enum: [groupBy]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        filter: {$ref: "#/components/schemas/Filter"}
        virtualColumns: {type: array, items: {$ref: "#/components/schemas/VirtualColumn"}, nullable: true}
        dimensions: {type: array, items: {$ref: "#/components/schemas/Dimension"}, nullable: true}
        granularity: {$ref: "#/components/schemas/Granularity"}
        aggregations: {type: array, items: {$ref: "#/components/schemas/Aggregator"}, nullable: true}
        postAggregations: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}, nullable: true}
        having: {$ref: "#/components/schemas/Having"}
        limitSpec: {$ref: "#/components/schemas/LimitSpec"}
        subtotalsSpec: {type: array, items: {type: array, items: {type: string}}, nullable: true}
    ScanQuery:
      type: object
      required: [queryType, dataSource, intervals]
      properties:
        queryType: {type: string, enum: [scan]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        filter: {$ref: "#/components/schemas/Filter"}
        virtualColumns: {type: array, items: {$ref: "#/components/schemas/VirtualColumn"}, nullable: true}
        columns: {type: array, items: {type: string}, nullable: true}
        resultFormat: {type: string, enum: [list, compactedList], description: "Default: list"}
        order: {type: string, enum: [none, ascending, descending]}
        orderBy: {type: array, items: {$ref: "#/components/schemas/ScanOrder"}, nullable: true}
        offset: {type: integer, format: int64}
        limit: {type: integer, format: int64}
        batchSize: {type: integer}
    SearchQuery:
      type: object
      required: [queryType, dataSource, intervals]
      properties:
        queryType: {type: string, enum: [search]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        filter: {$ref: "#/components/schemas/Filter"}
        virtualColumns: {type: array, items: {$ref: "#/components/schemas/VirtualColumn"}, nullable: true}
        granularity: {$ref: "#/components/schemas/Granularity"}
        searchDimensions: {type: array, items: {$ref: "#/components/schemas/Dimension"}, nullable: true}
        query: {$ref: "#/components/schemas/TextSearch"}
        sort: {$ref: "#/components/schemas/Ordering"}
        limit: {type: integer, description: "Default: 1000"}
    TimeBoundaryQuery:
      type: object
      required: [queryType, dataSource]
      properties:
        queryType: {type: string, enum: [timeBoundary]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        filter: {$ref: "#/components/schemas/Filter"}
        virtualColumns: {type: array, items: {$ref: "#/components/schemas/VirtualColumn"}, nullable: true}
        bound: {type: string, enum: [minTime, maxTime]}
    DataSourceMetadataQuery:
      type: object
      required: [queryType, dataSource]
      properties:
        queryType: {type: string, enum: [dataSourceMetadata]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
    SegmentMetadataQuery:
      type: object
      required: [queryType, dataSource]
      properties:
        queryType: {type: string, enum: [segmentMetadata]}
        dataSource: {$ref: "#/components/schemas/DataSource"}
        context: {$ref: "#/components/schemas/QueryContext"}
        intervals: {$ref: "#/components/schemas/Intervals"}
        merge: {type: boolean}
        toInclude: {$ref: "#/components/schemas/ColumnChoice"}
        analysisTypes:
          type: array
          items:
            type: string
            enum: [cardinality, minmax, interval, size, aggregators, timestampSpec, queryGranularity, rollup]
          nullable: true
        aggregatorMergeStrategy: {type: string, enum: [strict, lenient, earliest, latest]}
        lenientAggregatorMerge: {type: boolean}
    ScanOrder:
      type: object
      required: [columnName]
      properties: {columnName: {type: string}, order: {type: string, enum: [ascending, descending]}}
    ColumnChoice:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [all, none, list]}
        columns: {type: array, items: {type: string}, nullable: true}
    Intervals:
      description: "ISO 8601 intervals: start/end, start/period or period/end"
      oneOf: [{type: string}, {type: array, items: {type: string}}, {$ref: "#/components/schemas/IntervalList"}]
    IntervalList:
      type: object
      required: [type, intervals]
      properties: {type: {type: string, enum: [intervals]}, intervals: {type: array, items: {type: string}}}
    GranularityName:
      type: string
      description: >-
        all, none, second, minute, five_minute, ten_minute, fifteen_minute, thirty_minute, hour, six_hour, eight_hour,
        day, week, month, quarter or year
    Granularity:
      oneOf:
        - {$ref: "#/components/schemas/GranularityName"}
        - {$ref: "#/components/schemas/PeriodGranularity"}
        - {$ref: "#/components/schemas/DurationGranularity"}
        - {$ref: "#/components/schemas/SimpleGranularity"}
    PeriodGranularity:
      type: object
      required: [type, period]
      properties:
        type: {type: string, enum: [period]}
        period: {type: string, description: In ISO 8601}
        timeZone: {type: string, description: "Default: UTC"}
        origin: {type: string}
    DurationGranularity:
      type: object
      required: [type, duration]
      properties:
        type: {type: string, enum: [duration]}
        duration: {type: integer, format: int64, description: Milliseconds}
        origin: {type: string}
    SimpleGranularity: {type: object, required: [type], properties: {type: {type: string, enum: [all, none]}}}
    DataSource:
      description: A table's name, a list of tables to read as one, or one of these
      oneOf:
        - {type: string}
        - {type: array, items: {type: string}}
        - {$ref: "#/components/schemas/TableDataSource"}
        - {$ref: "#/components/schemas/UnionDataSource"}
        - {$ref: "#/components/schemas/QueryDataSource"}
        - {$ref: "#/components/schemas/InlineDataSource"}
        - {$ref: "#/components/schemas/LookupDataSource"}
        - {$ref: "#/components/schemas/JoinDataSource"}
        - {$ref: "#/components/schemas/UnnestDataSource"}
        - {$ref: "#/components/schemas/FilterDataSource"}
    TableDataSource:
      type: object
      required: [type, name]
      properties: {type: {type: string, enum: [table, globalTable]}, name: {type: string}}
    UnionDataSource:
      type: object
      required: [type, dataSources]
      properties:
        type: {type: string, enum: [union]}
        dataSources: {type: array, items: {$ref: "#/components/schemas/DataSource"}}
    QueryDataSource:
      type: object
      required: [type, query]
      properties: {type: {type: string, enum: [query]}, query: {$ref: "#/components/schemas/NativeQuery"}}
    InlineDataSource:
      type: object
      required: [type, columnNames, rows]
      properties:
        type: {type: string, enum: [inline]}
        columnNames: {type: array, items: {type: string}}
        columnTypes: {type: array, items: {type: string}, nullable: true}
        rows: {type: array, items: {type: array, items: {nullable: true}}}
    LookupDataSource:
      type: object
      required: [type, lookup]
      properties: {type: {type: string, enum: [lookup]}, lookup: {type: string}}
    JoinDataSource:
      type: object
      required: [type, left, right, rightPrefix, condition, joinType]
      properties:
        type: {type: string, enum: [join]}
        left: {$ref: "#/components/schemas/DataSource"}
        right: {$ref: "#/components/schemas/DataSource"}
        rightPrefix: {type: string}
        condition: {type: string, description: A Druid expression}
        joinType: {type: string, enum: [INNER, LEFT, RIGHT, FULL]}
        leftFilter: {$ref: "#/components/schemas/Filter"}
    UnnestDataSource:
      type: object
      required: [type, base, virtualColumn]
      properties:
        type: {type: string, enum: [unnest]}
        base: {$ref: "#/components/schemas/DataSource"}
        virtualColumn: {$ref: "#/components/schemas/VirtualColumn"}
        unnestFilter: {$ref: "#/components/schemas/Filter"}
    FilterDataSource:
      type: object
      required: [type, base]
      properties:
        type: {type: string, enum: [filter]}
        base: {$ref: "#/components/schemas/DataSource"}
        filter: {$ref: "#/components/schemas/Filter"}
    Filter:
      description: Which rows to keep. Logic is three-valued
      oneOf:
        - {$ref: "#/components/schemas/EqualsFilter"}
        - {$ref: "#/components/schemas/RangeFilter"}
        - {$ref: "#/components/schemas/InTypeFilter"}
        - {$ref: "#/components/schemas/NullFilter"}
        - {$ref: "#/components/schemas/ArrayContainsElementFilter"}
        - {$ref: "#/components/schemas/SelectorFilter"}
        - {$ref: "#/components/schemas/InFilter"}
        - {$ref: "#/components/schemas/BoundFilter"}
        - {$ref: "#/components/schemas/LikeFilter"}
        - {$ref: "#/components/schemas/RegexFilter"}
        - {$ref: "#/components/schemas/SearchFilter"}
        - {$ref: "#/components/schemas/IntervalFilter"}
        - {$ref: "#/components/schemas/ColumnComparisonFilter"}
        - {$ref: "#/components/schemas/ExpressionFilter"}
        - {$ref: "#/components/schemas/LogicalFilter"}
        - {$ref: "#/components/schemas/UnaryFilter"}
        - {$ref: "#/components/schemas/ConstantFilter"}
    EqualsFilter:
      type: object
      required: [type, column, matchValueType, matchValue]
      properties:
        type: {type: string, enum: [equals]}
        column: {type: string}
        matchValueType: {type: string, description: "STRING, LONG, FLOAT, DOUBLE or an ARRAY<> of one"}
        matchValue: {nullable: true}
    RangeFilter:
      type: object
      required: [type, column, matchValueType]
      properties:
        type: {type: string, enum: [range]}
        column: {type: string}
        matchValueType: {type: string}
        lower: {nullable: true}
        upper: {nullable: true}
        lowerOpen: {type: boolean}
        upperOpen: {type: boolean}
    InTypeFilter:
      type: object
      required: [type, column, matchValueType]
      properties:
        type: {type: string, enum: [inType]}
        column: {type: string}
        matchValueType: {type: string}
        values: {type: array, items: {nullable: true}, nullable: true}
        sortedValues: {type: array, items: {nullable: true}, nullable: true}
    NullFilter:
      type: object
      required: [type, column]
      properties: {type: {type: string, enum: ["null"]}, column: {type: string}}
    ArrayContainsElementFilter:
      type: object
      required: [type, column, elementMatchValueType]
      properties:
        type: {type: string, enum: [arrayContainsElement]}
        column: {type: string}
        elementMatchValueType: {type: string}
        elementMatchValue: {nullable: true}
    SelectorFilter:
      type: object
      required: [type, dimension]
      properties:
        type: {type: string, enum: [selector, extraction]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        value: {nullable: true}
    InFilter:
      type: object
      required: [type, dimension, values]
      properties:
        type: {type: string, enum: [in]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        values: {type: array, items: {nullable: true}}
    BoundFilter:
      type: object
      required: [type, dimension]
      properties:
        type: {type: string, enum: [bound]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        lower: {nullable: true}
        upper: {nullable: true}
        lowerStrict: {type: boolean}
        upperStrict: {type: boolean}
        ordering: {$ref: "#/components/schemas/Ordering"}
    LikeFilter:
      type: object
      required: [type, dimension, pattern]
      properties:
        type: {type: string, enum: [like]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        pattern: {type: string}
        escape: {type: string}
    RegexFilter:
      type: object
      required: [type, dimension, pattern]
      properties:
        type: {type: string, enum: [regex]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        pattern: {type: string}
    SearchFilter:
      type: object
      required: [type, dimension, query]
      properties:
        type: {type: string, enum: [search]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        query: {$ref: "#/components/schemas/TextSearch"}
    IntervalFilter:
      type: object
      required: [type, dimension, intervals]
      properties:
        type: {type: string, enum: [interval]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        intervals: {type: array, items: {type: string}}
    ColumnComparisonFilter:
      type: object
      required: [type, dimensions]
      properties:
        type: {type: string, enum: [columnComparison]}
        dimensions: {type: array, items: {$ref: "#/components/schemas/Dimension"}}
    ExpressionFilter:
      type: object
      required: [type, expression]
      properties: {type: {type: string, enum: [expression]}, expression: {type: string}}
    LogicalFilter:
      type: object
      required: [type, fields]
      properties:
        type: {type: string, enum: [and, or]}
        fields: {type: array, items: {$ref: "#/components/schemas/Filter"}}
    UnaryFilter:
      type: object
      required: [type, field]
      properties: {type: {type: string, enum: [not, istrue, isfalse]}, field: {$ref: "#/components/schemas/Filter"}}
    ConstantFilter: {type: object, required: [type], properties: {type: {type: string, enum: ["true", "false"]}}}
    TextSearch:
      oneOf:
        - {$ref: "#/components/schemas/ContainsSearch"}
        - {$ref: "#/components/schemas/FragmentSearch"}
        - {$ref: "#/components/schemas/RegexSearch"}
        - {$ref: "#/components/schemas/AllSearch"}
    ContainsSearch:
      type: object
      required: [type, value]
      properties:
        type: {type: string, enum: [contains, insensitive_contains]}
        value: {type: string}
        caseSensitive: {type: boolean}
    FragmentSearch:
      type: object
      required: [type, values]
      properties:
        type: {type: string, enum: [fragment]}
        values: {type: array, items: {type: string}}
        caseSensitive: {type: boolean}
    RegexSearch:
      type: object
      required: [type, pattern]
      properties: {type: {type: string, enum: [regex]}, pattern: {type: string}}
    AllSearch: {type: object, required: [type], properties: {type: {type: string, enum: [all]}}}
    OrderingName: {type: string, enum: [lexicographic, alphanumeric, numeric, strlen, version]}
    TypedOrdering: {type: object, required: [type], properties: {type: {$ref: "#/components/schemas/OrderingName"}}}
    Ordering: {oneOf: [{$ref: "#/components/schemas/OrderingName"}, {$ref: "#/components/schemas/TypedOrdering"}]}
    Dimension:
      description: A column's name, or one of these
      oneOf:
        - {type: string}
        - {$ref: "#/components/schemas/DefaultDimension"}
        - {$ref: "#/components/schemas/ExtractionDimension"}
        - {$ref: "#/components/schemas/LookupDimension"}
        - {$ref: "#/components/schemas/ListFilteredDimension"}
        - {$ref: "#/components/schemas/RegexFilteredDimension"}
        - {$ref: "#/components/schemas/PrefixFilteredDimension"}
    DefaultDimension:
      type: object
      required: [dimension]
      properties:
        type: {type: string, enum: [default]}
        dimension: {type: string}
        outputName: {type: string}
        outputType: {type: string, description: "Default: STRING"}
    ExtractionDimension:
      type: object
      required: [type, dimension, extractionFn]
      properties:
        type: {type: string, enum: [extraction]}
        dimension: {type: string}
        outputName: {type: string}
        outputType: {type: string, description: "Default: STRING"}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
    LookupDimension:
      type: object
      required: [type, dimension]
      properties:
        type: {type: string, enum: [lookup]}
        dimension: {type: string}
        outputName: {type: string}
        name: {type: string}
        lookup: {$ref: "#/components/schemas/InlineLookup"}
        retainMissingValue: {type: boolean}
        replaceMissingValueWith: {type: string}
    ListFilteredDimension:
      type: object
      required: [type, delegate, values]
      properties:
        type: {type: string, enum: [listFiltered]}
        delegate: {$ref: "#/components/schemas/Dimension"}
        values: {type: array, items: {type: string}}
        isWhitelist: {type: boolean, description: "Default: true"}
    RegexFilteredDimension:
      type: object
      required: [type, delegate, pattern]
      properties:
        type: {type: string, enum: [regexFiltered]}
        delegate: {$ref: "#/components/schemas/Dimension"}
        pattern: {type: string}
    PrefixFilteredDimension:
      type: object
      required: [type, delegate, prefix]
      properties:
        type: {type: string, enum: [prefixFiltered]}
        delegate: {$ref: "#/components/schemas/Dimension"}
        prefix: {type: string}
    InlineLookup:
      type: object
      required: [type, map]
      properties: {type: {type: string, enum: [map]}, map: {type: object, additionalProperties: {type: string}}}
    Extraction:
      description: Changes a dimension's value
      oneOf:
        - {$ref: "#/components/schemas/RegexExtraction"}
        - {$ref: "#/components/schemas/PartialExtraction"}
        - {$ref: "#/components/schemas/SearchQueryExtraction"}
        - {$ref: "#/components/schemas/SubstringExtraction"}
        - {$ref: "#/components/schemas/PlainExtraction"}
        - {$ref: "#/components/schemas/CaseExtraction"}
        - {$ref: "#/components/schemas/StringFormatExtraction"}
        - {$ref: "#/components/schemas/BucketExtraction"}
        - {$ref: "#/components/schemas/TimeFormatExtraction"}
        - {$ref: "#/components/schemas/TimeExtraction"}
        - {$ref: "#/components/schemas/LookupExtraction"}
        - {$ref: "#/components/schemas/RegisteredLookupExtraction"}
        - {$ref: "#/components/schemas/CascadeExtraction"}
    RegexExtraction:
      type: object
      required: [type, expr]
      properties:
        type: {type: string, enum: [regex]}
        expr: {type: string}
        index: {type: integer, description: "Default: 1"}
        replaceMissingValue: {type: boolean}
        replaceMissingValueWith: {type: string}
    PartialExtraction:
      type: object
      required: [type, expr]
      properties: {type: {type: string, enum: [partial]}, expr: {type: string}}
    SearchQueryExtraction:
      type: object
      required: [type, query]
      properties: {type: {type: string, enum: [searchQuery]}, query: {$ref: "#/components/schemas/TextSearch"}}
    SubstringExtraction:
      type: object
      required: [type, index]
      properties: {type: {type: string, enum: [substring]}, index: {type: integer}, length: {type: integer}}
    PlainExtraction: {type: object, required: [type], properties: {type: {type: string, enum: [strlen, identity]}}}
    CaseExtraction:
      type: object
      required: [type]
      properties: {type: {type: string, enum: [upper, lower]}, locale: {type: string}}
    StringFormatExtraction:
      type: object
      required: [type, format]
      properties:
        type: {type: string, enum: [stringFormat]}
        format: {type: string}
        nullHandling: {type: string, enum: [nullString, emptyString, returnNull]}
    BucketExtraction:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [bucket]}
        size: {type: number, format: double, description: "Default: 1"}
        offset: {type: number, format: double, description: "Default: 0"}
    TimeFormatExtraction:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [timeFormat]}
        format: {type: string}
        timeZone: {type: string}
        locale: {type: string}
        granularity: {$ref: "#/components/schemas/Granularity"}
        asMillis: {type: boolean}
    TimeExtraction:
      type: object
      required: [type, timeFormat, resultFormat]
      properties: {type: {type: string, enum: [time]}, timeFormat: {type: string}, resultFormat: {type: string}}
    LookupExtraction:
      type: object
      required: [type, lookup]
      properties:
        type: {type: string, enum: [lookup]}
        lookup: {$ref: "#/components/schemas/InlineLookup"}
        retainMissingValue: {type: boolean}
        replaceMissingValueWith: {type: string}
    RegisteredLookupExtraction:
      type: object
      required: [type, lookup]
      properties:
        type: {type: string, enum: [registeredLookup]}
        lookup: {type: string}
        retainMissingValue: {type: boolean}
        replaceMissingValueWith: {type: string}
    CascadeExtraction:
      type: object
      required: [type, extractionFns]
      properties:
        type: {type: string, enum: [cascade]}
        extractionFns: {type: array, items: {$ref: "#/components/schemas/Extraction"}}
    VirtualColumn:
      oneOf:
        - {$ref: "#/components/schemas/ExpressionColumn"}
        - {$ref: "#/components/schemas/NestedFieldColumn"}
        - {$ref: "#/components/schemas/ListFilteredColumn"}
        - {$ref: "#/components/schemas/RegexFilteredColumn"}
        - {$ref: "#/components/schemas/PrefixFilteredColumn"}
        - {$ref: "#/components/schemas/FallbackColumn"}
    ExpressionColumn:
      type: object
      required: [type, name, expression]
      properties:
        type: {type: string, enum: [expression]}
        name: {type: string}
        expression: {type: string}
        outputType: {type: string}
    NestedFieldColumn:
      type: object
      required: [type, columnName]
      properties:
        type: {type: string, enum: [nested-field]}
        name: {type: string}
        outputName: {type: string}
        columnName: {type: string}
        path: {type: string}
        pathParts: {type: array, items: {type: object, additionalProperties: true}, nullable: true}
        expectedType: {type: string}
        processFromRaw: {type: boolean}
        useJqSyntax: {type: boolean}
    ListFilteredColumn:
      type: object
      required: [type, name, delegate, values]
      properties:
        type: {type: string, enum: [mv-filtered]}
        name: {type: string}
        delegate: {$ref: "#/components/schemas/Dimension"}
        values: {type: array, items: {type: string}}
        isAllowList: {type: boolean, description: "Default: true"}
    RegexFilteredColumn:
      type: object
      required: [type, name, delegate, pattern]
      properties:
        type: {type: string, enum: [mv-regex-filtered]}
        name: {type: string}
        delegate: {$ref: "#/components/schemas/Dimension"}
        pattern: {type: string}
    PrefixFilteredColumn:
      type: object
      required: [type, name, delegate, prefix]
      properties:
        type: {type: string, enum: [mv-prefix-filtered]}
        name: {type: string}
        delegate: {$ref: "#/components/schemas/Dimension"}
        prefix: {type: string}
    FallbackColumn:
      type: object
      required: [type, columns]
      properties:
        type: {type: string, enum: [fallback]}
        name: {type: string}
        columns: {type: array, items: {$ref: "#/components/schemas/Dimension"}}
    Aggregator:
      description: Sketches, cardinality and hyperUnique are approximate. All others are exact
      oneOf:
        - {$ref: "#/components/schemas/CountAggregator"}
        - {$ref: "#/components/schemas/NumericAggregator"}
        - {$ref: "#/components/schemas/FieldAggregator"}
        - {$ref: "#/components/schemas/VarianceAggregator"}
        - {$ref: "#/components/schemas/PickAggregator"}
        - {$ref: "#/components/schemas/FilteredAggregator"}
        - {$ref: "#/components/schemas/GroupingAggregator"}
        - {$ref: "#/components/schemas/ExpressionAggregator"}
        - {$ref: "#/components/schemas/CardinalityAggregator"}
        - {$ref: "#/components/schemas/HyperUniqueAggregator"}
        - {$ref: "#/components/schemas/HllSketchAggregator"}
        - {$ref: "#/components/schemas/ThetaSketchAggregator"}
        - {$ref: "#/components/schemas/QuantilesAggregator"}
    CountAggregator:
      type: object
      required: [type, name]
      properties: {type: {type: string, enum: [count]}, name: {type: string}}
    NumericAggregator:
      type: object
      required: [type, name]
      properties:
        type:
          type: string
          enum: [longSum, longMin, longMax, doubleSum, doubleMin, doubleMax, floatSum, floatMin, floatMax]
        name: {type: string}
        fieldName: {type: string}
        expression: {type: string, description: In place of fieldName}
    FieldAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type: {type: string, enum: [doubleMean, singleValue]}
        name: {type: string}
        fieldName: {type: string}
    VarianceAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type: {type: string, enum: [variance]}
        name: {type: string}
        fieldName: {type: string}
        estimator: {type: string, enum: [sample, population]}
    PickAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type:
          type: string
          enum:
            [longFirst, longLast, longAny, doubleFirst, doubleLast, doubleAny, floatFirst, floatLast, floatAny,
             stringFirst, stringLast, stringAny]
        name: {type: string}
        fieldName: {type: string}
        timeColumn: {type: string}
        maxStringBytes: {type: integer}
    FilteredAggregator:
      type: object
      required: [type, filter, aggregator]
      properties:
        type: {type: string, enum: [filtered]}
        name: {type: string}
        filter: {$ref: "#/components/schemas/Filter"}
        aggregator: {$ref: "#/components/schemas/Aggregator"}
    GroupingAggregator:
      type: object
      required: [type, name, groupings]
      properties:
        type: {type: string, enum: [grouping]}
        name: {type: string}
        groupings: {type: array, items: {type: string}}
    ExpressionAggregator:
      type: object
      required: [type, name, initialValue, fold]
      properties:
        type: {type: string, enum: [expression]}
        name: {type: string}
        fields: {type: array, items: {type: string}, nullable: true}
        initialValue: {type: string}
        fold: {type: string}
        combine: {type: string}
        finalize: {type: string}
        compare: {type: string}
        initialCombineValue: {type: string}
        accumulatorIdentifier: {type: string}
        isNullUnlessAggregated: {type: boolean}
    CardinalityAggregator:
      type: object
      required: [type, name]
      properties:
        type: {type: string, enum: [cardinality]}
        name: {type: string}
        fields: {type: array, items: {$ref: "#/components/schemas/Dimension"}, nullable: true}
        fieldNames: {type: array, items: {type: string}, nullable: true}
        byRow: {type: boolean}
        round: {type: boolean}
    HyperUniqueAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type: {type: string, enum: [hyperUnique]}
        name: {type: string}
        fieldName: {type: string}
        round: {type: boolean}
        isInputHyperUnique: {type: boolean}
    HllSketchAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type: {type: string, enum: [HLLSketchBuild, HLLSketchMerge]}
        name: {type: string}
        fieldName: {type: string}
        lgK: {type: integer, description: "Default: 12"}
        tgtHllType: {type: string, enum: [HLL_4, HLL_6, HLL_8]}
        round: {type: boolean}
        shouldFinalize: {type: boolean}
    ThetaSketchAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type: {type: string, enum: [thetaSketch]}
        name: {type: string}
        fieldName: {type: string}
        size: {type: integer, description: "Default: 16384"}
        isInputThetaSketch: {type: boolean}
        errorBoundsStdDev: {type: integer}
        shouldFinalize: {type: boolean}
    QuantilesAggregator:
      type: object
      required: [type, name, fieldName]
      properties:
        type:
          type: string
          enum: [quantilesDoublesSketch, KllDoublesSketch, KllFloatsSketch, approxHistogram, approxHistogramFold]
        name: {type: string}
        fieldName: {type: string}
        k: {type: integer}
        shouldFinalize: {type: boolean}
    PostAggregator:
      description: May use the dimensions, the aggregators and the post-aggregators before it
      oneOf:
        - {$ref: "#/components/schemas/FieldAccessPostAggregator"}
        - {$ref: "#/components/schemas/ConstantPostAggregator"}
        - {$ref: "#/components/schemas/ArithmeticPostAggregator"}
        - {$ref: "#/components/schemas/ExtremePostAggregator"}
        - {$ref: "#/components/schemas/ExpressionPostAggregator"}
        - {$ref: "#/components/schemas/EstimatePostAggregator"}
        - {$ref: "#/components/schemas/HllUnionPostAggregator"}
        - {$ref: "#/components/schemas/ThetaSetPostAggregator"}
        - {$ref: "#/components/schemas/ThetaConstantPostAggregator"}
        - {$ref: "#/components/schemas/QuantilesPostAggregator"}
        - {$ref: "#/components/schemas/HistogramPostAggregator"}
    FieldAccessPostAggregator:
      type: object
      required: [type, fieldName]
      properties:
        type: {type: string, enum: [fieldAccess, finalizingFieldAccess, hyperUniqueCardinality, stddev]}
        name: {type: string}
        fieldName: {type: string}
    ConstantPostAggregator:
      type: object
      required: [type, value]
      properties: {type: {type: string, enum: [constant]}, name: {type: string}, value: {type: number, format: double}}
    ArithmeticPostAggregator:
      type: object
      required: [type, fn, fields]
      properties:
        type: {type: string, enum: [arithmetic]}
        name: {type: string}
        fn: {type: string, description: "+, -, *, /, quotient or pow"}
        fields: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}}
        ordering: {type: string, enum: [numericFirst]}
    ExtremePostAggregator:
      type: object
      required: [type, fields]
      properties:
        type: {type: string, enum: [doubleGreatest, doubleLeast, longGreatest, longLeast]}
        name: {type: string}
        fields: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}}
    ExpressionPostAggregator:
      type: object
      required: [type, expression]
      properties:
        type: {type: string, enum: [expression]}
        name: {type: string}
        expression: {type: string}
        outputType: {type: string}
        ordering: {type: string, enum: [numericFirst]}
    EstimatePostAggregator:
      type: object
      required: [type, field]
      properties:
        type:
          type: string
          enum:
            [HLLSketchEstimate, HLLSketchEstimateWithBounds, HLLSketchToString, thetaSketchEstimate,
             thetaSketchToString]
        name: {type: string}
        field: {$ref: "#/components/schemas/PostAggregator"}
        round: {type: boolean}
        numStdDev: {type: integer}
        errorBoundsStdDev: {type: integer}
    HllUnionPostAggregator:
      type: object
      required: [type, fields]
      properties:
        type: {type: string, enum: [HLLSketchUnion]}
        name: {type: string}
        fields: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}}
        lgK: {type: integer}
        tgtHllType: {type: string}
    ThetaSetPostAggregator:
      type: object
      required: [type, func, fields]
      properties:
        type: {type: string, enum: [thetaSketchSetOp]}
        name: {type: string}
        func: {type: string, enum: [UNION, INTERSECT, NOT]}
        fields: {type: array, items: {$ref: "#/components/schemas/PostAggregator"}}
        size: {type: integer}
    ThetaConstantPostAggregator:
      type: object
      required: [type, value]
      properties:
        type: {type: string, enum: [thetaSketchConstant]}
        name: {type: string}
        value: {type: string, description: In base64}
    QuantilesPostAggregator:
      type: object
      required: [type, field]
      properties:
        type:
          type: string
          enum:
            [quantilesDoublesSketchToQuantile, quantilesDoublesSketchToQuantiles, quantilesDoublesSketchToRank,
             quantilesDoublesSketchToCDF, quantilesDoublesSketchToHistogram, quantilesDoublesSketchToString,
             KllDoublesSketchToQuantile, KllDoublesSketchToQuantiles, KllDoublesSketchToRank, KllDoublesSketchToCDF,
             KllDoublesSketchToHistogram, KllDoublesSketchToString, KllFloatsSketchToQuantile,
             KllFloatsSketchToQuantiles, KllFloatsSketchToRank, KllFloatsSketchToCDF, KllFloatsSketchToHistogram,
             KllFloatsSketchToString]
        name: {type: string}
        field: {$ref: "#/components/schemas/PostAggregator"}
        fraction: {type: number, format: double}
        fractions: {type: array, items: {type: number, format: double}, nullable: true}
        value: {type: number, format: double}
        splitPoints: {type: array, items: {type: number, format: double}, nullable: true}
        numBins: {type: integer}
    HistogramPostAggregator:
      type: object
      required: [type, fieldName]
      properties:
        type: {type: string, enum: [quantile, quantiles, min, max, equalBuckets, customBuckets]}
        name: {type: string}
        fieldName: {type: string}
        probability: {type: number, format: double}
        probabilities: {type: array, items: {type: number, format: double}, nullable: true}
        numBuckets: {type: integer}
        breaks: {type: array, items: {type: number, format: double}, nullable: true}
    TopNMetric:
      description: An aggregator's name, or one of these
      oneOf:
        - {type: string}
        - {$ref: "#/components/schemas/NumericMetric"}
        - {$ref: "#/components/schemas/DimensionMetric"}
        - {$ref: "#/components/schemas/InvertedMetric"}
    NumericMetric:
      type: object
      required: [type, metric]
      properties: {type: {type: string, enum: [numeric]}, metric: {type: string}}
    DimensionMetric:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [dimension, lexicographic, alphaNumeric]}
        ordering: {$ref: "#/components/schemas/Ordering"}
        previousStop: {type: string}
    InvertedMetric:
      type: object
      required: [type, metric]
      properties: {type: {type: string, enum: [inverted]}, metric: {$ref: "#/components/schemas/TopNMetric"}}
    LimitSpec:
      type: object
      properties:
        type: {type: string, enum: [default]}
        limit: {type: integer, format: int64}
        offset: {type: integer, format: int64}
        columns: {type: array, items: {$ref: "#/components/schemas/OrderBy"}, nullable: true}
    OrderBy: {oneOf: [{type: string}, {$ref: "#/components/schemas/OrderByColumn"}]}
    OrderByColumn:
      type: object
      required: [dimension]
      properties:
        dimension: {type: string}
        direction: {type: string, enum: [ascending, descending]}
        dimensionOrder: {$ref: "#/components/schemas/Ordering"}
    Having:
      description: Which groups to keep
      oneOf:
        - {$ref: "#/components/schemas/FilterHaving"}
        - {$ref: "#/components/schemas/ComparisonHaving"}
        - {$ref: "#/components/schemas/DimSelectorHaving"}
        - {$ref: "#/components/schemas/LogicalHaving"}
        - {$ref: "#/components/schemas/NotHaving"}
        - {$ref: "#/components/schemas/ConstantHaving"}
    FilterHaving:
      type: object
      required: [type, filter]
      properties: {type: {type: string, enum: [filter]}, filter: {$ref: "#/components/schemas/Filter"}}
    ComparisonHaving:
      type: object
      required: [type, aggregation, value]
      properties:
        type: {type: string, enum: [equalTo, greaterThan, lessThan]}
        aggregation: {type: string}
        value: {type: number, format: double}
    DimSelectorHaving:
      type: object
      required: [type, dimension]
      properties:
        type: {type: string, enum: [dimSelector]}
        dimension: {type: string}
        extractionFn: {$ref: "#/components/schemas/Extraction"}
        value: {nullable: true}
    LogicalHaving:
      type: object
      required: [type, havingSpecs]
      properties:
        type: {type: string, enum: [and, or]}
        havingSpecs: {type: array, items: {$ref: "#/components/schemas/Having"}}
    NotHaving:
      type: object
      required: [type, havingSpec]
      properties: {type: {type: string, enum: [not]}, havingSpec: {$ref: "#/components/schemas/Having"}}
    ConstantHaving: {type: object, required: [type], properties: {type: {type: string, enum: [always, never]}}}
    NativeResult:
      type: array
      description: >-
        Objects, or lists with resultAsArray. timeseries, topN, search, timeBoundary and dataSourceMetadata give
        timestamp and result; groupBy gives timestamp and event; scan gives columns and events; segmentMetadata gives
        id, intervals, columns and numRows.
      items: {}
    SqlResult: {type: array, description: "An object for each row, or a list with the resultFormat array", items: {}}
    IndexTask:
      type: object
      description: A batch load
      required: [type, spec]
      properties:
        type: {type: string, enum: [index_parallel, index]}
        id: {type: string, description: "Accepted only once, so a submit that names it can be retried safely"}
        spec: {$ref: "#/components/schemas/IndexSpec"}
        context: {$ref: "#/components/schemas/TaskContext"}
    TaskContext:
      type: object
      description: Other keys are ignored
      properties: {dryRun: {type: boolean, description: "Do all but commit, and report the totals before and after"}}
      additionalProperties: true
    IndexSpec:
      type: object
      required: [dataSchema, ioConfig]
      properties:
        dataSchema: {$ref: "#/components/schemas/DataSchema"}
        ioConfig: {$ref: "#/components/schemas/IoConfig"}
        tuningConfig: {$ref: "#/components/schemas/TuningConfig"}
    DataSchema:
      type: object
      required: [dataSource, timestampSpec]
      properties:
        dataSource: {type: string}
        timestampSpec: {$ref: "#/components/schemas/TimestampSpec"}
        dimensionsSpec: {$ref: "#/components/schemas/DimensionsSpec"}
        metricsSpec: {type: array, items: {$ref: "#/components/schemas/Aggregator"}, nullable: true}
        granularitySpec: {$ref: "#/components/schemas/GranularitySpec"}
        transformSpec: {$ref: "#/components/schemas/TransformSpec"}
        deduplicateBy:
          type: array
          items: {type: string}
          description: Columns that identify an event. A repeat is dropped
          nullable: true
        deduplicateWindow: {type: string, description: An ISO 8601 period}
        rollupSql: {type: string, description: "A query FROM _input, whose result is stored in place of the rows"}
    TimestampSpec:
      type: object
      properties:
        column: {type: string, description: "Default: timestamp"}
        format:
          type: string
          description: "auto, iso, posix, ruby, millis, micro, nano or a Joda-Time pattern. Default: auto"
        missingValue: {type: string}
    DimensionsSpec:
      type: object
      properties:
        dimensions: {type: array, items: {$ref: "#/components/schemas/StoredDimension"}, nullable: true}
        dimensionExclusions: {type: array, items: {type: string}, nullable: true}
        includeAllDimensions: {type: boolean}
        useSchemaDiscovery: {type: boolean}
    StoredDimension:
      description: The name of a string dimension, or its description
      oneOf: [{type: string}, {$ref: "#/components/schemas/TypedDimension"}]
    TypedDimension:
      type: object
      required: [name]
      properties:
        type: {type: string, enum: [string, long, float, double, json, auto], description: "Default: string"}
        name: {type: string}
        multiValueHandling: {type: string, enum: [SORTED_ARRAY, SORTED_SET, ARRAY]}
        createBitmapIndex: {type: boolean}
        castToType: {type: string}
    GranularitySpec:
      type: object
      properties:
        type: {type: string, enum: [uniform]}
        segmentGranularity: {$ref: "#/components/schemas/Granularity"}
        queryGranularity: {$ref: "#/components/schemas/Granularity"}
        rollup: {type: boolean, description: "Default: true"}
        intervals: {type: array, items: {type: string}, nullable: true}
    TransformSpec:
      type: object
      properties:
        transforms: {type: array, items: {$ref: "#/components/schemas/Transform"}, nullable: true}
        filter: {$ref: "#/components/schemas/Filter"}
    Transform:
      type: object
      required: [name, expression]
      properties: {type: {type: string, enum: [expression]}, name: {type: string}, expression: {type: string}}
    IoConfig:
      type: object
      required: [inputSource]
      properties:
        type: {type: string}
        inputSource: {$ref: "#/components/schemas/InputSource"}
        inputFormat: {$ref: "#/components/schemas/InputFormat"}
        appendToExisting: {type: boolean, description: "Default: false"}
        dropExisting: {type: boolean, description: Also empty the rest of granularitySpec.intervals}
    InputSource:
      oneOf:
        - {$ref: "#/components/schemas/InlineSource"}
        - {$ref: "#/components/schemas/UploadSource"}
        - {$ref: "#/components/schemas/LocalSource"}
        - {$ref: "#/components/schemas/S3Source"}
        - {$ref: "#/components/schemas/HttpSource"}
        - {$ref: "#/components/schemas/HdfsSource"}
        - {$ref: "#/components/schemas/CombiningSource"}
        - {$ref: "#/components/schemas/DeltaSource"}
        - {$ref: "#/components/schemas/DruidSource"}
    InlineSource:
      type: object
      required: [type, data]
      properties: {type: {type: string, enum: [inline]}, data: {type: string}}
    UploadSource:
      type: object
      required: [type, id]
      properties: {type: {type: string, enum: [upload]}, id: {type: string}, name: {type: string}}
    LocalSource:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [local]}
        files: {type: array, items: {type: string}, nullable: true}
        baseDir: {type: string}
        filter: {type: string, description: Matches file names below baseDir}
    S3Source:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [s3]}
        uris: {type: array, items: {type: string}, nullable: true}
        prefixes: {type: array, items: {type: string}, nullable: true}
        objects: {type: array, items: {$ref: "#/components/schemas/S3Object"}, nullable: true}
        objectGlob: {type: string}
        properties: {$ref: "#/components/schemas/S3Credentials"}
        endpointConfig: {$ref: "#/components/schemas/S3Endpoint"}
        clientConfig: {type: object, additionalProperties: true, nullable: true}
    HttpSource:
      type: object
      required: [type, uris]
      properties:
        type: {type: string, enum: [http]}
        uris: {type: array, items: {type: string}}
        httpAuthenticationUsername: {type: string}
        httpAuthenticationPassword: {$ref: "#/components/schemas/Secret"}
        requestHeaders: {type: object, additionalProperties: {type: string}, nullable: true}
    HdfsSource:
      type: object
      required: [type, paths]
      properties: {type: {type: string, enum: [hdfs]}, paths: {type: array, items: {type: string}}}
    CombiningSource:
      type: object
      required: [type, delegates]
      properties:
        type: {type: string, enum: [combining]}
        delegates: {type: array, items: {$ref: "#/components/schemas/InputSource"}}
    DeltaSource:
      type: object
      required: [type, tablePath]
      properties:
        type: {type: string, enum: [delta]}
        tablePath: {type: string}
        snapshotVersion: {type: integer, format: int64}
        filter: {$ref: "#/components/schemas/DeltaFilter"}
    DruidSource:
      type: object
      required: [type, dataSource, interval]
      properties:
        type: {type: string, enum: [druid]}
        dataSource: {type: string}
        interval: {type: string}
        filter: {$ref: "#/components/schemas/Filter"}
    S3Object: {type: object, required: [bucket, path], properties: {bucket: {type: string}, path: {type: string}}}
    S3Credentials:
      type: object
      properties:
        accessKeyId: {$ref: "#/components/schemas/Secret"}
        secretAccessKey: {$ref: "#/components/schemas/Secret"}
        sessionToken: {$ref: "#/components/schemas/Secret"}
    S3Endpoint: {type: object, required: [url], properties: {url: {type: string}, signingRegion: {type: string}}}
    Secret:
      description: Shown as ****** in every reply
      oneOf: [{type: string}, {$ref: "#/components/schemas/PasswordProvider"}]
    PasswordProvider:
      type: object
      required: [type, password]
      properties: {type: {type: string, enum: [default]}, password: {type: string}}
    DeltaFilter:
      type: object
      required: [type]
      properties:
        type:
          type: string
          description: "=, <, <=, > or >= with column and value; and or or with filters; not with filter"
        column: {type: string}
        value: {type: string}
        filters: {type: array, items: {$ref: "#/components/schemas/DeltaFilter"}, nullable: true}
        filter: {$ref: "#/components/schemas/DeltaFilter"}
    InputFormat:
      oneOf:
        - {$ref: "#/components/schemas/JsonFormat"}
        - {$ref: "#/components/schemas/CsvFormat"}
        - {$ref: "#/components/schemas/TsvFormat"}
        - {$ref: "#/components/schemas/ParquetFormat"}
        - {$ref: "#/components/schemas/AvroFormat"}
    JsonFormat:
      type: object
      required: [type]
      properties: {type: {type: string, enum: [json]}, flattenSpec: {$ref: "#/components/schemas/FlattenSpec"}}
    CsvFormat:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [csv]}
        columns: {type: array, items: {type: string}, nullable: true}
        findColumnsFromHeader: {type: boolean}
        skipHeaderRows: {type: integer, format: int64}
        listDelimiter: {type: string}
        tryParseNumbers: {type: boolean}
    TsvFormat:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [tsv]}
        columns: {type: array, items: {type: string}, nullable: true}
        findColumnsFromHeader: {type: boolean}
        skipHeaderRows: {type: integer, format: int64}
        listDelimiter: {type: string}
        tryParseNumbers: {type: boolean}
        delimiter: {type: string}
        quoted: {type: boolean}
    ParquetFormat:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [parquet]}
        flattenSpec: {$ref: "#/components/schemas/FlattenSpec"}
        binaryAsString: {type: boolean}
    AvroFormat:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [avro_ocf]}
        flattenSpec: {$ref: "#/components/schemas/FlattenSpec"}
        binaryAsString: {type: boolean}
        extractUnionsByType: {type: boolean}
        schema: {type: object, additionalProperties: true, nullable: true}
    FlattenSpec:
      type: object
      properties:
        useFieldDiscovery: {type: boolean, description: "Default: true"}
        fields: {type: array, items: {$ref: "#/components/schemas/FlattenField"}, nullable: true}
    FlattenField:
      type: object
      required: [name]
      properties:
        type: {type: string, enum: [root, path, jq, tree]}
        name: {type: string}
        expr: {type: string}
        nodes: {type: array, items: {type: string}, nullable: true}
    TuningConfig:
      type: object
      description: The keys that size Druid's buffers are accepted and do nothing
      properties:
        type: {type: string}
        partitionsSpec: {$ref: "#/components/schemas/PartitionsSpec"}
        forceGuaranteedRollup: {type: boolean}
        maxParseExceptions: {type: integer, format: int64, description: "How many unreadable rows to skip. Default: 0"}
      additionalProperties: true
    PartitionsSpec:
      oneOf:
        - {$ref: "#/components/schemas/DynamicPartitions"}
        - {$ref: "#/components/schemas/HashedPartitions"}
        - {$ref: "#/components/schemas/RangePartitions"}
        - {$ref: "#/components/schemas/SingleDimensionPartitions"}
    DynamicPartitions:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [dynamic]}
        maxRowsPerSegment: {type: integer, description: "Default: 5000000"}
    HashedPartitions:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [hashed]}
        numShards: {type: integer}
        targetRowsPerSegment: {type: integer}
        partitionDimensions: {type: array, items: {type: string}, nullable: true}
    RangePartitions:
      type: object
      required: [type, partitionDimensions]
      properties:
        type: {type: string, enum: [range]}
        partitionDimensions: {type: array, items: {type: string}}
        targetRowsPerSegment: {type: integer}
        maxRowsPerSegment: {type: integer}
    SingleDimensionPartitions:
      type: object
      required: [type, partitionDimension]
      properties:
        type: {type: string, enum: [single_dim]}
        partitionDimension: {type: string}
        targetRowsPerSegment: {type: integer}
        maxRowsPerSegment: {type: integer}
    TaskId: {type: object, required: [task], properties: {task: {type: string}}}
    SqlTaskId:
      type: object
      required: [taskId, state]
      properties: {taskId: {type: string}, state: {type: string, enum: [RUNNING, SUCCESS, FAILED]}}
    TaskStatus:
      type: object
      required: [id, type, dataSource, status]
      properties:
        id: {type: string}
        groupId: {type: string}
        type: {type: string}
        dataSource: {type: string}
        createdTime: {type: string}
        queueInsertionTime: {type: string}
        status: {type: string, enum: [RUNNING, SUCCESS, FAILED]}
        statusCode: {type: string, enum: [RUNNING, SUCCESS, FAILED]}
        runnerStatusCode: {type: string, enum: [PENDING, WAITING, RUNNING, NONE]}
        duration: {type: integer, format: int64, description: "Milliseconds, or -1 until it has ended"}
        location: {$ref: "#/components/schemas/TaskLocation"}
        errorMsg: {type: string, nullable: true}
    TaskLocation:
      type: object
      properties: {host: {type: string, nullable: true}, port: {type: integer}, tlsPort: {type: integer}}
    TaskStatusReply:
      type: object
      required: [task, status]
      properties: {task: {type: string}, status: {$ref: "#/components/schemas/TaskStatus"}}
    TaskPayload:
      type: object
      required: [task, payload]
      properties: {task: {type: string}, payload: {type: object, additionalProperties: true}}
    TaskReports:
      type: object
      required: [ingestionStatsAndErrors]
      properties: {ingestionStatsAndErrors: {$ref: "#/components/schemas/TaskReport"}}
    TaskReport:
      type: object
      required: [payload]
      properties: {type: {type: string}, taskId: {type: string}, payload: {$ref: "#/components/schemas/TaskOutcome"}}
    TaskOutcome:
      type: object
      properties:
        ingestionState: {type: string, enum: [NOT_STARTED, BUILD_SEGMENTS, COMPLETED]}
        rowStats:
          type: object
          additionalProperties: {$ref: "#/components/schemas/RowStats"}
          description: The counts are under buildSegments
          nullable: true
        unparseableEvents:
          type: object
          additionalProperties: {type: array, items: {type: object, additionalProperties: true}}
          nullable: true
        errorMsg: {type: string, nullable: true}
        segmentsPublished: {type: integer}
        totalBytes: {type: integer, format: int64}
        dryRun: {type: object, additionalProperties: true, nullable: true}
    RowStats:
      type: object
      properties:
        processed: {type: integer, format: int64}
        processedBytes: {type: integer, format: int64}
        processedWithError: {type: integer, format: int64}
        thrownAway: {type: integer, format: int64}
        unparseable: {type: integer, format: int64}
        duplicates: {type: integer, format: int64}
    SampleRequest:
      type: object
      required: [spec]
      properties:
        type: {type: string}
        spec: {$ref: "#/components/schemas/SampledSpec"}
        samplerConfig: {$ref: "#/components/schemas/SamplerConfig"}
    SampledSpec:
      type: object
      description: What it lacks of inputFormat and dataSchema is proposed
      required: [ioConfig]
      properties:
        ioConfig: {$ref: "#/components/schemas/IoConfig"}
        dataSchema: {$ref: "#/components/schemas/DataSchema"}
    SamplerConfig:
      type: object
      properties:
        numRows: {type: integer, description: "Default: 200"}
        timeoutMs: {type: integer, format: int64, description: "Default: 30000"}
        propose: {$ref: "#/components/schemas/SamplerHints"}
    SamplerHints:
      type: object
      properties:
        table: {type: string}
        format: {type: string, enum: [csv, tsv, json, parquet, avro]}
        separator: {type: string}
        quoted: {type: boolean}
        skipRows: {type: integer, format: int64}
        columns: {type: array, items: {type: string}, nullable: true}
        noTime: {type: boolean}
        timeColumn: {type: string}
        timeFormat: {type: string}
        types: {type: object, additionalProperties: {type: string}, nullable: true}
        decimal: {type: string}
        nulls: {type: array, items: {type: string}, nullable: true}
    Sample:
      type: object
      required: [numRowsRead, numRowsIndexed, data]
      properties:
        numRowsRead: {type: integer}
        numRowsIndexed: {type: integer}
        logicalDimensions: {type: array, items: {$ref: "#/components/schemas/TypedDimension"}, nullable: true}
        physicalDimensions: {type: array, items: {$ref: "#/components/schemas/TypedDimension"}, nullable: true}
        logicalSegmentSchema: {type: array, items: {$ref: "#/components/schemas/SampledColumn"}, nullable: true}
        data: {type: array, items: {$ref: "#/components/schemas/SampledRow"}}
        proposal: {$ref: "#/components/schemas/Proposal"}
    SampledColumn: {type: object, properties: {name: {type: string}, type: {type: string}}}
    SampledRow:
      type: object
      properties:
        input: {type: object, additionalProperties: true, nullable: true}
        parsed: {type: object, additionalProperties: true, nullable: true}
        unparseable: {type: boolean}
        error: {type: string}
    Proposal:
      type: object
      properties:
        spec: {type: object, additionalProperties: true, nullable: true}
        questions: {type: array, items: {$ref: "#/components/schemas/Doubt"}, nullable: true}
        notes: {type: array, items: {$ref: "#/components/schemas/Doubt"}, nullable: true}
    Doubt:
      type: object
      properties:
        message: {type: string}
        option: {type: string, nullable: true}
        choices: {type: array, items: {type: string}, nullable: true}
    TableColumns:
      type: object
      required: [dimensions, metrics]
      properties: {dimensions: {type: array, items: {type: string}}, metrics: {type: array, items: {type: string}}}
    Lookup:
      type: object
      required: [version, lookupExtractorFactory]
      properties:
        version: {type: string, description: A change needs one that sorts later}
        lookupExtractorFactory: {$ref: "#/components/schemas/InlineLookup"}
    LookupStatus:
      type: object
      required: [loaded]
      properties: {loaded: {type: boolean}, pendingNodes: {type: array, items: {type: string}, nullable: true}}
    NodeLookups:
      type: object
      properties:
        current: {type: object, additionalProperties: {$ref: "#/components/schemas/Lookup"}, nullable: true}
        toLoad: {type: object, additionalProperties: {$ref: "#/components/schemas/Lookup"}, nullable: true}
        toDrop: {type: array, items: {type: string}, nullable: true}
    Supervisor:
      type: object
      required: [type, spec]
      properties:
        type: {type: string, enum: [kafka, push], description: push reads the table's pushed events}
        id: {type: string, description: "Default: the table's name, after push_ for pushed events"}
        spec: {$ref: "#/components/schemas/StreamSpec"}
        suspended: {type: boolean}
        context: {type: object, additionalProperties: true, nullable: true}
    StreamSpec:
      type: object
      required: [dataSchema]
      properties:
        dataSchema: {$ref: "#/components/schemas/DataSchema"}
        ioConfig: {$ref: "#/components/schemas/StreamIoConfig"}
        tuningConfig: {$ref: "#/components/schemas/StreamTuningConfig"}
    StreamIoConfig:
      type: object
      description: The keys that size and schedule Druid's tasks are accepted and do nothing
      properties:
        type: {type: string}
        topic: {type: string}
        topicPattern: {type: string, description: In place of topic}
        consumerProperties:
          type: object
          additionalProperties: {nullable: true}
          description: Without bootstrap.servers, the operator's own Kafka
          nullable: true
        inputFormat: {$ref: "#/components/schemas/StreamFormat"}
        useEarliestOffset: {type: boolean, description: "Default: false"}
        partitionedById: {type: boolean, description: Whether repeats of an event always go to the same partition}
        lateMessageRejectionPeriod: {type: string}
        earlyMessageRejectionPeriod: {type: string}
        lateMessageRejectionStartDateTime: {type: string}
      additionalProperties: true
    StreamTuningConfig:
      type: object
      description: The keys that size Druid's buffers are accepted and do nothing
      properties:
        type: {type: string}
        resetOffsetAutomatically: {type: boolean, description: "Default: false"}
        maxRowsPerSegment: {type: integer}
        intermediateHandoffPeriod: {type: string, description: The longest that rows stay uncommitted}
      additionalProperties: true
    AvroStreamFormat:
      type: object
      required: [type, avroBytesDecoder]
      properties:
        type: {type: string, enum: [avro_stream]}
        avroBytesDecoder: {$ref: "#/components/schemas/AvroDecoder"}
        flattenSpec: {$ref: "#/components/schemas/FlattenSpec"}
        binaryAsString: {type: boolean}
        extractUnionsByType: {type: boolean}
    KafkaFormat:
      type: object
      required: [type, valueFormat]
      properties:
        type: {type: string, enum: [kafka]}
        valueFormat: {$ref: "#/components/schemas/StreamFormat"}
        keyFormat: {$ref: "#/components/schemas/StreamFormat"}
        headerFormat: {$ref: "#/components/schemas/HeaderFormat"}
        headerColumnPrefix: {type: string}
        keyColumnName: {type: string}
        timestampColumnName: {type: string}
        topicColumnName: {type: string}
    HeaderFormat:
      type: object
      properties: {type: {type: string, enum: [string]}, encoding: {type: string, description: "Default: UTF-8"}}
    StreamFormat:
      oneOf:
        - {$ref: "#/components/schemas/JsonFormat"}
        - {$ref: "#/components/schemas/CsvFormat"}
        - {$ref: "#/components/schemas/TsvFormat"}
        - {$ref: "#/components/schemas/AvroStreamFormat"}
        - {$ref: "#/components/schemas/KafkaFormat"}
    AvroDecoder:
      oneOf:
        - {$ref: "#/components/schemas/InlineAvroDecoder"}
        - {$ref: "#/components/schemas/NumberedAvroDecoder"}
        - {$ref: "#/components/schemas/RegistryAvroDecoder"}
    InlineAvroDecoder:
      type: object
      required: [type, schema]
      properties: {type: {type: string, enum: [schema_inline]}, schema: {type: object, additionalProperties: true}}
    NumberedAvroDecoder:
      type: object
      required: [type, schemas]
      properties:
        type: {type: string, enum: [multiple_schemas_inline]}
        schemas: {type: object, additionalProperties: {type: object, additionalProperties: true}}
    RegistryAvroDecoder:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [schema_registry]}
        url: {type: string}
        urls: {type: array, items: {type: string}, nullable: true}
        config: {type: object, additionalProperties: {type: string}, nullable: true}
        headers: {type: object, additionalProperties: {type: string}, nullable: true}
    SupervisorId: {type: object, required: [id], properties: {id: {type: string}}}
    SupervisorSummary:
      type: object
      required: [id]
      properties:
        id: {type: string}
        dataSource: {type: string}
        state: {type: string}
        detailedState: {type: string}
        healthy: {type: boolean}
        suspended: {type: boolean}
        spec: {type: object, additionalProperties: true, nullable: true}
        specString: {type: string}
        type: {type: string}
        source: {type: string}
    ListedSupervisor: {oneOf: [{type: string}, {$ref: "#/components/schemas/SupervisorSummary"}]}
    SupervisorStatusReply:
      type: object
      required: [id, payload]
      properties:
        id: {type: string}
        generationTime: {type: string}
        payload: {$ref: "#/components/schemas/SupervisorStatus"}
    SupervisorStatus:
      type: object
      properties:
        dataSource: {type: string}
        stream: {type: string}
        partitions: {type: integer}
        activeTasks: {type: array, items: {$ref: "#/components/schemas/StreamConsumer"}, nullable: true}
        latestOffsets: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
        committedOffsets: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
        minimumLag: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
        aggregateLag: {type: integer, format: int64}
        offsetsLastUpdated: {type: string}
        suspended: {type: boolean}
        healthy: {type: boolean}
        state: {type: string}
        detailedState: {type: string}
        recentErrors: {type: array, items: {$ref: "#/components/schemas/StreamError"}, nullable: true}
        gaps: {type: array, items: {$ref: "#/components/schemas/Gap"}, nullable: true}
    StreamConsumer:
      type: object
      properties:
        id: {type: string}
        type: {type: string}
        startTime: {type: string}
        startingOffsets: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
        currentOffsets: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
        lag: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
    StreamError:
      type: object
      properties:
        timestamp: {type: string}
        exceptionClass: {type: string}
        message: {type: string}
        streamException: {type: boolean}
    Gap:
      type: object
      description: Records that the table may lack, because Kafka no longer has the committed offset
      properties:
        topic: {type: string}
        partition: {type: integer}
        cause: {type: string, enum: [EXPIRED, TRUNCATED, TOPIC_RECREATED]}
        committed: {type: integer, format: int64}
        earliest: {type: integer, format: int64}
        end: {type: integer, format: int64}
        skipped: {type: boolean}
    ConsumerStats:
      type: object
      properties:
        movingAverages: {type: object, additionalProperties: true, nullable: true}
        totals: {type: object, additionalProperties: {$ref: "#/components/schemas/RowStats"}, nullable: true}
    SupervisorVersion:
      type: object
      properties: {spec: {type: object, additionalProperties: true, nullable: true}, version: {type: string}}
    OffsetReset:
      type: object
      required: [partitions]
      properties: {type: {type: string, enum: [kafka]}, partitions: {$ref: "#/components/schemas/PartitionOffsets"}}
    PartitionOffsets:
      type: object
      required: [partitionOffsetMap]
      properties:
        type: {type: string, enum: [end]}
        stream: {type: string}
        partitionOffsetMap:
          type: object
          additionalProperties: {type: integer, format: int64}
          description: The next offset to read, by partition or topic:partition
    PushReply: {type: object, required: [result], properties: {result: {$ref: "#/components/schemas/PushCounts"}}}
    PushCounts:
      type: object
      required: [received, sent]
      properties: {received: {type: integer}, sent: {type: integer}}
    CompactTask:
      type: object
      description: Merges segments. What it does not name stays as it is
      required: [type, dataSource]
      properties:
        type: {type: string, enum: [compact]}
        dataSource: {type: string}
        ioConfig: {$ref: "#/components/schemas/CompactionIoConfig"}
        interval: {type: string, description: In place of ioConfig}
        granularitySpec: {$ref: "#/components/schemas/CompactionGranularity"}
        dimensionsSpec: {$ref: "#/components/schemas/DimensionsSpec"}
        metricsSpec: {type: array, items: {$ref: "#/components/schemas/Aggregator"}, nullable: true}
        transformSpec: {$ref: "#/components/schemas/CompactionTransform"}
        tuningConfig: {$ref: "#/components/schemas/TuningConfig"}
        id: {type: string}
        context: {$ref: "#/components/schemas/TaskContext"}
    CompactionGranularity:
      type: object
      properties:
        segmentGranularity: {$ref: "#/components/schemas/Granularity"}
        queryGranularity: {$ref: "#/components/schemas/Granularity"}
        rollup: {type: boolean}
    CompactionTransform: {type: object, properties: {filter: {$ref: "#/components/schemas/Filter"}}}
    CompactionIoConfig:
      type: object
      required: [inputSpec]
      properties:
        type: {type: string}
        inputSpec: {$ref: "#/components/schemas/CompactionInput"}
        dropExisting: {type: boolean}
        allowNonAlignedInterval: {type: boolean}
    CompactionInput:
      type: object
      properties:
        type: {type: string, enum: [interval, segments]}
        interval: {type: string}
        segments: {type: array, items: {type: string}, nullable: true}
    KillTask:
      type: object
      description: Deletes unused segments for good, with the history that needs them
      required: [type, dataSource, interval]
      properties:
        type: {type: string, enum: [kill]}
        dataSource: {type: string}
        interval: {type: string}
        versions: {type: array, items: {type: string}, nullable: true}
        limit: {type: integer}
        maxUsedStatusLastUpdatedTime: {type: string}
        id: {type: string}
        context: {$ref: "#/components/schemas/TaskContext"}
    Task:
      oneOf:
        - {$ref: "#/components/schemas/IndexTask"}
        - {$ref: "#/components/schemas/CompactTask"}
        - {$ref: "#/components/schemas/KillTask"}
    Segment:
      type: object
      properties:
        dataSource: {type: string}
        interval: {type: string}
        version: {type: string}
        identifier: {type: string}
        size: {type: integer, format: int64}
        dimensions: {type: string, description: Comma-separated}
        metrics: {type: string, description: Comma-separated}
        loadSpec: {type: object, additionalProperties: {type: string}, nullable: true}
        shardSpec: {type: object, additionalProperties: true, nullable: true}
        binaryVersion: {type: integer}
    ServedSegment:
      type: object
      required: [metadata]
      properties:
        metadata: {$ref: "#/components/schemas/Segment"}
        servers: {type: array, items: {type: string}, nullable: true}
    UnusedSegment:
      type: object
      required: [dataSegment]
      properties:
        dataSegment: {$ref: "#/components/schemas/Segment"}
        createdDate: {type: string}
        used: {type: boolean}
    StoredTable:
      type: object
      required: [name]
      properties:
        name: {type: string}
        properties: {type: object, additionalProperties: true, nullable: true}
        segments: {type: array, items: {$ref: "#/components/schemas/Segment"}, nullable: true}
    ListedSegment:
      description: Its id, or with full its description
      oneOf: [{type: string}, {$ref: "#/components/schemas/Segment"}]
    ListedTable:
      description: Its name, or with simple or full its description
      oneOf: [{type: string}, {$ref: "#/components/schemas/StoredTable"}]
    SegmentChoice:
      type: object
      description: Either an interval, with or without versions, or ids
      properties:
        interval: {type: string}
        versions: {type: array, items: {type: string}, nullable: true}
        segmentIds: {type: array, items: {type: string}, nullable: true}
    ChangedSegments:
      type: object
      required: [numChangedSegments]
      properties: {numChangedSegments: {type: integer}, segmentStateChanged: {type: boolean}}
    Undone:
      type: object
      required: [dataSource, commit, undone]
      properties:
        dataSource: {type: string}
        commit: {type: integer, format: int64, description: The version that the undo made}
        undone: {type: integer, format: int64, description: The version that it reverted}
        kind: {type: string}
        task: {type: string}
        intervals: {type: array, items: {type: string}, nullable: true}
        rowsBefore: {type: integer, format: int64}
        rowsAfter: {type: integer, format: int64}
    Rule:
      type: object
      description: The first rule that covers a time chunk decides whether it is kept
      required: [type]
      properties:
        type:
          type: string
          enum:
            [loadForever, loadByInterval, loadByPeriod, dropForever, dropByInterval, dropByPeriod,
             dropBeforeByPeriod, broadcastForever, broadcastByInterval, broadcastByPeriod]
        interval: {type: string}
        period: {type: string}
        includeFuture: {type: boolean, description: "Default: true"}
        tieredReplicants: {type: object, additionalProperties: {type: integer}, nullable: true}
    RuleChange:
      type: object
      properties:
        key: {type: string}
        type: {type: string}
        auditInfo: {type: object, additionalProperties: {type: string}, nullable: true}
        payload: {type: string}
        auditTime: {type: string}
    CompactionConfig:
      type: object
      required: [dataSource]
      properties:
        dataSource: {type: string}
        skipOffsetFromLatest: {type: string, description: "Default: P1D"}
        granularitySpec: {$ref: "#/components/schemas/CompactionGranularity"}
        dimensionsSpec: {$ref: "#/components/schemas/DimensionsSpec"}
        metricsSpec: {type: array, items: {$ref: "#/components/schemas/Aggregator"}, nullable: true}
        transformSpec: {$ref: "#/components/schemas/CompactionTransform"}
        tuningConfig: {$ref: "#/components/schemas/TuningConfig"}
      additionalProperties: true
    CompactionSlots:
      type: object
      properties: {compactionTaskSlotRatio: {type: number, format: double}, maxCompactionTaskSlots: {type: integer}}
      additionalProperties: true
    CompactionConfigs:
      type: object
      required: [compactionConfigs]
      properties:
        compactionConfigs: {type: array, items: {$ref: "#/components/schemas/CompactionConfig"}}
        compactionTaskSlotRatio: {type: number, format: double}
        maxCompactionTaskSlots: {type: integer}
    CompactionChange:
      type: object
      properties:
        compactionConfig: {$ref: "#/components/schemas/CompactionConfig"}
        globalConfig: {$ref: "#/components/schemas/CompactionSlots"}
        auditTime: {type: string}
    CompactionStatus:
      type: object
      properties:
        dataSource: {type: string}
        scheduleStatus: {type: string}
        message: {type: string, nullable: true}
        bytesAwaitingCompaction: {type: integer, format: int64}
        segmentCountAwaitingCompaction: {type: integer, format: int64}
        intervalCountAwaitingCompaction: {type: integer, format: int64}
        bytesCompacted: {type: integer, format: int64}
        segmentCountCompacted: {type: integer, format: int64}
        intervalCountCompacted: {type: integer, format: int64}
        bytesSkipped: {type: integer, format: int64}
        segmentCountSkipped: {type: integer, format: int64}
        intervalCountSkipped: {type: integer, format: int64}
    Status:
      type: object
      required: [version, rowanVersion]
      properties:
        version: {type: string, description: The release of Druid whose API Rowan speaks}
        rowanVersion: {type: string}
        memory: {type: object, additionalProperties: {type: integer, format: int64}, nullable: true}
        processors: {type: integer}
        cpu: {type: number, description: "The share of its processors used since it was last asked, from 0 to 1"}
    Service:
      type: object
      required: [address, roles, startedAt]
      properties:
        address: {type: string}
        roles: {type: array, items: {type: string, enum: [metadata, ingestion, segment, query]}}
        startedAt: {type: integer, format: int64}
        status: {$ref: "#/components/schemas/Status"}
        error: {type: string, description: Why there is no status}
    Health: {type: object, required: [status], properties: {status: {type: string, enum: [UP, OUT_OF_SERVICE]}}}
    FanOut:
      type: object
      properties:
        plans: {type: integer, format: int64}
        calls: {type: integer, format: int64}
        retries: {type: integer, format: int64}
        bytesSent: {type: integer, format: int64}
        bytesReceived: {type: integer, format: int64}
        mergeNanos: {type: integer, format: int64}
