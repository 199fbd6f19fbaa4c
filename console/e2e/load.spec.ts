import { button, dropFile, expect, field, figure, rowsOf, salesCsv, screenshot, sql, tab, test, visit } from "./rowan";

test.beforeEach(({ page }) => page.goto("/#/load"));

test("the preview shows the rollup ratio, and an edited spec is what runs", async ({ page, request }) => {
  await dropFile(page, "daily.csv", salesCsv());
  await expect(page.getByText("Rollup ratio 1.0×")).toBeVisible();
  await field(page, "Rollup").selectOption("By day");
  await field(page, "Use of units").selectOption("Sum");
  await expect(page.getByText("Rollup ratio 60.0×")).toBeVisible();
  await screenshot(page, "load-preview");

  await tab(page, "Spec").click();
  await page.getByText('"daily"').click();
  await page.keyboard.press("End");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText('"dataSource": "renamed",');
  await expect(field(page, "Table")).toBeDisabled();
  await screenshot(page, "load-spec");
  await button(page, "Load the rows").click();

  await expect(figure(page, "Stored")).toHaveText("4,800");
  expect(await sql(request, 'SELECT COUNT(*), SUM("count"), SUM(units) FROM renamed')).toEqual([[80, 4800, 14_400]]);
});

test("a file that can be read in two ways waits for an answer", async ({ page }) => {
  await dropFile(page, "days.csv", "day,visits\n01/02/2024,5\n03/04/2024,7");
  await expect(page.getByText("can be read in more than one way")).toBeVisible();
  await expect(button(page, "Load the rows")).toBeDisabled();
  await screenshot(page, "load-question");

  await button(page, "dd/MM/yyyy").click();
  await expect(page.getByRole("gridcell").first()).toHaveText("2024-02-01 00:00:00");
  await expect(button(page, "Load the rows")).toBeEnabled();
});

test("a failed load is corrected, and its task lists the rejected rows with reasons", async ({ page }) => {
  await dropFile(page, "messy.csv", "time,units\n2025-01-01,1\n2025-01-02,many\n2025-01-03,3");
  await field(page, "Type of units").selectOption("Integer");
  await expect(page.getByText("1 row of the sample cannot be read")).toBeVisible();
  await button(page, "Load the rows").click();
  await expect(page.getByRole("alert")).toContainText("[many]");
  await screenshot(page, "load-failed");

  await button(page, "Change the settings").click();
  await field(page, "Unreadable rows to skip").fill("5");
  await button(page, "Load the rows").click();
  await expect(figure(page, "Stored")).toHaveText("2");

  await visit(page, "Tasks");
  await expect(rowsOf(page, "Tasks").first()).toContainText("messy");
  await screenshot(page, "tasks");
  await field(page, "Find a task or table").fill("messy");
  await expect(rowsOf(page, "Tasks")).toContainText(["Done", "Failed"]);
  await rowsOf(page, "Tasks").getByRole("link").first().click();
  await expect(rowsOf(page, "Rejected rows")).toHaveText([/line 3.*\[many]/]);
  await screenshot(page, "task");
  await tab(page, "Spec").click();
  await expect(page.getByText('"maxParseExceptions": 5').filter({ visible: true })).toBeVisible();
});

test("a table that exists can be replaced", async ({ page, request }) => {
  await sql(request, "INSERT INTO stock SELECT TIMESTAMP '2020-01-01' AS __time, 1 AS units PARTITIONED BY ALL");
  await page.reload();
  await dropFile(page, "stock.csv", "time,units\n2025-01-01,7");
  await field(page, "This table exists").selectOption("Replace all its rows");
  await button(page, "Load the rows").click();

  await expect(figure(page, "Stored")).toHaveText("1");
  expect(await sql(request, "SELECT units FROM stock")).toEqual([[7]]);
});

test("a place that the operator has not allowed is refused with the setting that would allow it", async ({ page }) => {
  await tab(page, "S3").click();
  await field(page, "Object or prefix").fill("s3://reports/2025/");
  await field(page, "Endpoint").fill(new URL(page.url()).origin);
  await screenshot(page, "load-s3");
  await button(page, "Preview").click();
  await expect(page.getByRole("alert")).toContainText("ROWAN_ALLOWED_HOSTS");
  await screenshot(page, "load-refused");

  await button(page, "Back").click();
  await expect(field(page, "Object or prefix")).toHaveValue("s3://reports/2025/");
  await tab(page, "Delta Lake").click();
  await field(page, "Table path").fill("/no/such/lake");
  await button(page, "Preview").click();
  await expect(page.getByRole("alert")).toContainText("ROWAN_INPUT_ROOTS");
});
