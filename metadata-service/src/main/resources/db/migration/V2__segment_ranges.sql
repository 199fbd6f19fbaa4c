-- The least and greatest value of each column that a segment was partitioned by, as JSON.
alter table segment_entry add column column_ranges text not null default '[]';
