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

test("a server that wants credentials gets them from the sign-in form, with every request", async ({ page }) => {
  const accepted = [`Basic ${Buffer.from("zoë:pass:wörd").toString("base64")}`, "Bearer a.b.c"];
  // This Rowan is open, so a gate is put before it.
  await page.route(/\/(druid|rowan)\//, (route) => {
    const { authorization = "", ...headers } = route.request().headers();
    if (!accepted.includes(authorization)) {
      return route.fulfill({ status: 401 });
    }
    return route.request().url().endsWith("/me")
      ? route.fulfill({ json: { name: "zoë" } })
      : route.continue({ headers });
  });
  await page.goto("/#/services");
  await field(page, "User name").fill("zoë");
  await field(page, "Password").fill("wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not accepted");
  await screenshot(page, "sign-in");

  await field(page, "Password").fill("pass:wörd");
  await page.keyboard.press("Enter");
  await expect(rowsOf(page, "Processes")).toHaveCount(1);
  await page.reload();
  await button(page, "Sign out zoë").click();

  await button(page, "Use an access token instead").click();
  await field(page, "Access token").fill("a.b.c");
  await page.keyboard.press("Enter");
  await expect(rowsOf(page, "Processes")).toHaveCount(1);

  accepted.pop();
  await expect(page.getByRole("heading", { name: "Sign in to Rowan" })).toBeVisible();
});
