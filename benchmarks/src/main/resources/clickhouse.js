// Runs each line of input as a ClickHouse statement, and answers with one line of JSON.
const { Session } = require("chdb");

const session = new Session(process.argv[2]);
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (statement) => {
    try {
      const rows = session.query(statement, "JSONCompactEachRow").split("\n").filter(Boolean);
      console.log(`[${rows.join(",")}]`);
    } catch (error) {
      console.log(JSON.stringify(error.message));
    }
  });
