import { useActionState, useState } from "react";
import logo from "../shell/logo.svg";
import { Field } from "../ui/fields";
import { Problem } from "../ui/states";
import { basic, signIn } from "./session";

export function SignIn() {
  const [withToken, setWithToken] = useState(false);
  const [name, setName] = useState("");
  const [error, submit, pending] = useActionState((_: Error | null, form: FormData) => {
    const secret = String(form.get("secret"));
    return signIn(withToken ? `Bearer ${secret.trim()}` : basic(name, secret)).then(
      () => null,
      (failure: Error) => failure,
    );
  }, null);

  return (
    <main className="sign-in">
      <form className="card stack" action={submit}>
        <img src={logo} alt="" />
        <h1>Sign in to Rowan</h1>
        {!withToken && (
          <Field label="User name">
            {/* biome-ignore lint/a11y/noAutofocus: the form is all that the page holds */}
            <input value={name} onChange={(e) => setName(e.target.value)} autoComplete="username" required autoFocus />
          </Field>
        )}
        <Field label={withToken ? "Access token" : "Password"} key={String(withToken)}>
          <input name="secret" type="password" autoComplete={withToken ? "off" : "current-password"} required />
        </Field>
        <Problem error={error} />
        <button type="submit" className="button primary" disabled={pending}>
          Sign in
        </button>
        <button type="button" className="button quiet" onClick={() => setWithToken(!withToken)}>
          {withToken ? "Use a password instead" : "Use an access token instead"}
        </button>
      </form>
    </main>
  );
}
