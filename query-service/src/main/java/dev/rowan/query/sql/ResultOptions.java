package dev.rowan.query.sql;

/** How a result is laid out, and which header rows come before it. */
record ResultOptions(
        ResultFormat format, boolean header, boolean typesHeader, boolean sqlTypesHeader, boolean stringifyArrays) {}
