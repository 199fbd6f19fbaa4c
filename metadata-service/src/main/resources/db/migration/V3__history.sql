-- One commit may give several tables a version, and each version keeps the table's state.
create table table_version (
    table_name       text    not null,
    version          bigint  not null,
    committed_at     bigint  not null,
    kind             text    not null,
    author           text    not null,
    intervals        text    not null,
    rows_before      bigint  not null,
    rows_after       bigint  not null,
    segments_added   integer not null,
    segments_removed integer not null,
    undoes           bigint  not null,
    undone_by        bigint  not null,
    -- Null in the versions copied below, whose state follows from their segments.
    state            text,
    primary key (table_name, version)
);
create index table_version_by_author on table_version (author);
create index table_version_by_time on table_version (table_name, committed_at, version);
create index table_version_by_kind on table_version (table_name, kind, version);

create index segment_entry_by_addition on segment_entry (table_name, added_version);

insert into table_version
select c.table_name, c.version, c.committed_at, case when c.replaced = '[]' then 'APPEND' else 'REPLACE' end,
       c.idempotency_key, c.replaced, 0, coalesce(a.total, 0) - coalesce(r.total, 0), coalesce(a.files, 0),
       coalesce(r.files, 0), 0, 0, null
from table_commit c
left join (select added_version as version, sum(row_count) as total, count(*) as files
           from segment_entry group by added_version) a on a.version = c.version
left join (select removed_version as version, sum(row_count) as total, count(*) as files
           from segment_entry group by removed_version) r on r.version = c.version;
update table_version set rows_before = running.total - rows_after, rows_after = running.total
from (select version, sum(rows_after) over (partition by table_name order by version) as total
      from table_version) running
where running.version = table_version.version;
drop table table_commit;

alter table table_head drop column schema_uses;
alter table table_head rename column has_segments to present;
-- The oldest revision at which the table can still be read whole.
alter table table_head add column kept_from bigint not null default 0;
alter table table_head add column source text;
alter table table_head add column positions text not null default '[]';

alter table stored_schema rename to stored_document;

alter table segment_entry add column origin_kind text not null default 'APPEND';
alter table segment_entry add column removed_by text;
alter table segment_entry add column source_segment text;
update segment_entry set origin_kind = 'REPLACE'
where origin_version in (select version from table_version where kind = 'REPLACE');
update segment_entry set removed_by = 'REPLACE' where removed_version < 9223372036854775807;
create index segment_entry_by_segment on segment_entry (segment_id);
create index segment_entry_by_file on segment_entry (storage_key);
create index segment_entry_by_source on segment_entry (source_segment) where source_segment is not null;

-- Files that no commit may name any more. The row outlives the file, to refuse a writer that was paused.
create table condemned_file (
    storage_key  text primary key,
    condemned_at bigint  not null,
    deleted      boolean not null
);
create index condemned_file_by_time on condemned_file (deleted, condemned_at);

-- For each query node with a long query, when its oldest began.
create table long_reader (
    node_id    text primary key,
    since      bigint not null,
    held_until bigint not null
);

-- The name by which this catalog marks deep storage as its own.
create table catalog_identity (
    id         text primary key,
    created_at bigint not null
);

-- A table's newest row holds its rules, and the others are their history.
create table retention_rules (
    ticket     bigint primary key,
    table_name text   not null,
    rules      text   not null,
    set_at     bigint not null,
    author     text   not null,
    remark     text   not null
);
