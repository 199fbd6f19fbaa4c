package dev.rowan.query.jdbc;

import dev.rowan.planner.sql.PlannedQuery;
import org.apache.calcite.avatica.remote.Service;

/** One of Avatica's two encodings. */
interface Wire {
    record Reply(int status, byte[] body) {}

    String contentType();

    Service.Request read(byte[] body);

    byte[] write(Service.Response response);

    FrameWriter frames(PlannedQuery query);
}
