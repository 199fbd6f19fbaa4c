// Plywood in native and SQL mode, asked for the views that Turnilo builds with it. shop.py has loaded the tables, and
// ORDERS names the file of their rows.
const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { before, describe, it } = require("node:test");

const orders = JSON.parse(readFileSync(process.env.ORDERS, "utf8"));
const host = new URL(process.env.ROWAN_URL).host;
const FEBRUARY = { start: new Date("2024-02-01"), end: new Date("2024-03-01") };
const MARCH = { start: FEBRUARY.end, end: new Date("2024-04-01") };

const sum = (rows) => rows.reduce((units, order) => units + order.units, 0);
const during = (range) => orders.filter(({ time }) => range.start <= new Date(time) && new Date(time) < range.end);
const largest = (sums, count) => [...sums].sort((one, other) => other[1] - one[1]).slice(0, count);

/** Units by key. A row with several keys counts under each. */
function total(key, rows = orders) {
  const sums = new Map();
  for (const order of rows) {
    for (const value of [key(order)].flat()) {
      sums.set(value, (sums.get(value) ?? 0) + order.units);
    }
  }
  return sums;
}

for (const [library, requester, engine] of [
  ["plywood", "plywood-druid-requester", "druid"],
  ["plywood", "plywood-druid-requester", "druidsql"],
  ["plywood-of-turnilo", "requester-of-turnilo", "druid"],
]) {
  describe(`${library} as ${engine}`, () => {
    const { $, Expression, External, ply, r } = require(library);
    const request = require(requester).druidRequesterFactory({ host });
    const [main, time] = [$("main"), $("__time")];
    const tables = {};

    const settings = { engine, allowEternity: true, allowSelectQueries: true };
    const table = (source) => External.fromJS({ ...settings, source, rollup: source === "daily" }, request);
    const compute = async (query, source = "orders") => (await query.compute({ main: tables[source] })).toJS().data;
    const split = (key) => main.split(key, "key").apply("units", main.sum("$units"));
    const top = (key, count) => split(key).sort("$units", "descending").limit(count);
    const pairs = (rows, show = (key) => key) => rows.map(({ key, units }) => [show(key), units]);
    const startOf = (bucket) => bucket.start.toISOString();

    before(async () => {
      for (const source of ["orders", "daily"]) {
        tables[source] = await table(source).introspect({ depth: "deep" });
      }
    });

    it("introspects dimensions, measures and the range of time", () => {
      const attribute = (source, name) => tables[source].attributes.find((found) => found.name === name);

      assert.equal(tables.orders.version, "33.0.0");
      assert.deepEqual(
        ["__time", "city", "tags", "price"].map((name) => attribute("orders", name).type),
        ["TIME", "STRING", "SET/STRING", "NUMBER"],
      );
      assert.equal(attribute("orders", "__time").range.end.toISOString(), orders.at(-1).time);
      assert.equal(attribute("daily", "count").maker.op, "count");
      assert.deepEqual(
        ["buyers", "buyers_theta", "buyers_hll", "prices"].map((name) => attribute("daily", name).nativeType),
        ["hyperUnique", "thetaSketch", "HLLSketch", "quantilesDoublesSketch"],
      );
    });

    it("tells a table that does not exist from one without rows", async () => {
      await assert.rejects(table("absent").introspect(), /No such datasource/);
      assert.deepEqual(await compute(main.filter("$city == 'Atlantis'").split("$device", "key")), []);
    });

    it("totals a rolled-up table and its sketches", async () => {
      const measures = {
        count: [main.sum("$count"), orders.length],
        mean: [main.sum("$units").divide(main.sum("$count")), sum(orders) / orders.length],
        dearest: [main.max("$dearest"), Math.max(...orders.map((order) => order.price))],
        unique: [main.countDistinct("$buyers"), 12],
        theta: [main.countDistinct("$buyers_theta"), 12],
        hll: [main.countDistinct("$buyers_hll"), 12],
      };
      const query = Object.entries(measures).reduce((all, [name, [measure]]) => all.apply(name, measure), ply());

      const [totals] = await compute(query, "daily");

      for (const [name, [, expected]] of Object.entries(measures)) {
        assert.equal(totals[name].toFixed(4), expected.toFixed(4), name);
      }
    });

    it("splits by day across the start of summer time", async () => {
      const timeZone = "America/New_York";
      const day = (moment) => new Date(moment).toLocaleDateString("en-CA", { timeZone });
      const days = total((order) => day(order.time));

      const inOrder = await compute(split(time.timeBucket("P1D", timeZone)).sort("$key", "ascending"));
      const best = await compute(top(time.timeBucket("P1D", timeZone), 3));

      assert.deepEqual(pairs(inOrder, (key) => day(key.start)), [...days]);
      assert.deepEqual(pairs(best, (key) => day(key.start)), largest(days, 3));
    });

    for (const [key, ofOrder] of [
      ["$city", (order) => order.city],
      ["$tags", (order) => order.tags],
      ["$discount", (order) => order.discount],
      ["$price.numberBucket(10)", (order) => Math.floor(order.price / 10) * 10],
      ["$buyer.substr(6, 1) ++ '/' ++ $device", (order) => `${order.buyer[6]}/${order.device}`],
      ["$city.fallback('none').transformCase('upperCase')", (order) => (order.city ?? "none").toUpperCase()],
      ["$__time.timePart('HOUR_OF_DAY')", (order) => new Date(order.time).getUTCHours()],
    ]) {
      it(`splits by ${key}`, async () => {
        const rows = await compute(top(Expression.parse(key), 8));

        assert.deepEqual(pairs(rows, (value) => value?.start ?? value), largest(total(ofOrder), 8));
      });
    }

    it("splits each city by month", async () => {
      const months = split(time.timeBucket("P1M", "Etc/UTC")).sort("$key", "ascending");

      const cities = await compute(top("$city", 4).apply("months", months));

      assert.deepEqual(pairs(cities), largest(total((order) => order.city), 4));
      for (const city of cities) {
        const own = orders.filter((order) => order.city === city.key);
        const expected = total((order) => order.time.slice(0, 7), own);
        assert.deepEqual(pairs(city.months.data, (key) => startOf(key).slice(0, 7)), [...expected]);
      }
    });

    it("shows only the chosen values of a multi-value split", async () => {
      const chosen = split("$tags").filter($("key").overlap(["gift"]));

      const rows = await compute(chosen.sort("$units", "descending").limit(5));

      assert.deepEqual(pairs(rows), [["gift", total((order) => order.tags).get("gift")]]);
    });

    for (const [filter, keeps] of [
      [$("city").overlap(["O'Fallon", "C:\\", null]), (order) => ["O'Fallon", "C:\\", null].includes(order.city)],
      [$("device").overlap(["phone"]).not(), (order) => order.device !== "phone"],
      [$("city").contains(r("ÓD"), "ignoreCase"), (order) => order.city === "Łódź"],
      [$("city").match("^[BC].r"), (order) => ["Bern", "Cork"].includes(order.city)],
      [$("price").overlap({ start: 10, end: 20.5 }), (order) => order.price >= 10 && order.price < 20.5],
      [$("tags").overlap(["gift", "bulk"]), (order) => order.tags.some((tag) => tag !== "sale")],
      [time.overlap(MARCH), (order) => order.time.startsWith("2024-03")],
    ]) {
      it(`filters by ${filter}`, async () => {
        const query = ply().apply("main", main.filter(filter)).apply("units", main.sum("$units"));

        assert.equal((await compute(query))[0].units, sum(orders.filter(keeps)));
      });
    }

    it("compares a month with the one before, in total and by day", async () => {
      const [current, previous] = [time.overlap(MARCH), time.overlap(FEBRUARY)];
      const compare = (query) =>
        query
          .apply("now", main.filter(current).sum("$units"))
          .apply("before", main.filter(previous).sum("$units"))
          .apply("change", "$now - $before");
      const day = current.then(time).fallback(time.timeShift("P1M", 1, "Etc/UTC")).timeBucket("P1D", "Etc/UTC");
      const days = compare(main.split(day, "key")).sort("$key", "ascending");

      const [both] = await compute(compare(ply().apply("main", main.filter(current.or(previous)))).apply("days", days));

      assert.equal(both.change, sum(during(MARCH)) - sum(during(FEBRUARY)));
      for (const [measure, month] of [["now", MARCH], ["before", FEBRUARY]]) {
        assert.deepEqual(
          both.days.data.filter((row) => row[measure]).map((row) => [row.key.start.getUTCDate(), row[measure]]),
          [...total((order) => new Date(order.time).getUTCDate(), during(month))],
        );
      }
    });

    it("lists the newest rows", async () => {
      const rows = await compute(main.sort(time, "descending").limit(5).select("__time", "id", "city"));

      assert.deepEqual(
        rows.map((row) => [row.__time.toISOString(), row.id, row.city]),
        orders.slice(-5).reverse().map((order) => [order.time, order.id, order.city]),
      );
    });
  });
}
