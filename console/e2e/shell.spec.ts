import { button, expect, field, rowsOf, screenshot, test } from "./rowan";

test("the keyboard moves between screens, and the theme is remembered", async ({ page }) => {
  await page.goto("/#/tasks");
  await expect(page.getByRole("heading", { name: "Tasks", exact: true })).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Go to Services");
  await screenshot(page, "shortcuts");
  await page.keyboard.press("Escape");
  await page.keyboard.type("gv");
  await expect(page).toHaveTitle("Services · Rowan");

  await button(page, "Dark theme").press("Enter");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("services show their health and load, and the page says when Rowan is gone", async ({ page, context }) => {
  await page.goto("/#/services");
  await expect(page.getByRole("region")).toContainText(Array(4).fill("1 of 1 up"));
  await expect(rowsOf(page, "Processes")).toHaveText([/Healthy.*% of \d+ core.*iB of/]);
  await screenshot(page, "services");

  await context.setOffline(true);
  await expect(page.getByRole("alert")).toContainText("Rowan cannot be reached");
  await context.setOffline(false);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a token is sent with every request, and the form returns when it has expired", async ({ page }) => {
  const accepted = ["Bearer a.b.c"];
  // There is no issuer of tokens here, so a gate is put before Rowan.
  await page.route(/\/(druid|rowan)\//, (route) => {
    const { authorization = "", ...headers } = route.request().headers();
    return accepted.includes(authorization) ? route.continue({ headers }) : route.fulfill({ status: 401 });
  });
  await page.goto("/#/services");
  await button(page, "Use an access token instead").click();
  await field(page, "Access token").fill("a.b.c");
  await page.keyboard.press("Enter");
  await expect(rowsOf(page, "Processes")).toHaveCount(1);

  accepted.pop();
  await expect(page.getByRole("heading", { name: "Sign in to Rowan" })).toBeVisible();
});
