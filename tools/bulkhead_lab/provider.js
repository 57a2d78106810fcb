// The lab's OpenID provider: oidc-provider, with a sign-in form and the accounts of a file.
// It reads the file for each question, and takes a new signing key on SIGHUP.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const settings = () => JSON.parse(readFileSync(process.argv[2], "utf8"));
const { issuer, clients, key, certificate } = settings();
const cookieKeys = [randomUUID()];
const HOUR = 3600;

const page = (title, body) => `<!doctype html><meta name="viewport" content="width=device-width">
<title>${title}</title><h1>${title}</h1>${body}`;

const FORM = page(
  "The lab's provider",
  `<form method="post">
<p><label>User <input name="name"></label>
<p><label>Password <input name="password" type="password"></label>
<p><label>Code, if you have one <input name="code"></label>
<p><button>Continue</button></form>`,
);

function findAccount(_context, id) {
  const account = settings().accounts[id];
  if (!account) return undefined;
  const claims = { sub: id, preferred_username: id, name: account.name, groups: account.groups };
  return { accountId: id, claims: () => claims };
}

/** The clients are the organisation's own, so nobody is asked for consent. */
async function loadExistingGrant({ oidc }) {
  const { clientId } = oidc.client;
  const known = oidc.session.grantIdFor(clientId);
  const grant =
    (known && (await oidc.provider.Grant.find(known))) ||
    new oidc.provider.Grant({ clientId, accountId: oidc.session.accountId });
  grant.addOIDCScope("openid profile");
  await grant.save();
  return grant;
}

function withNewKey() {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const kid = randomUUID();
  const made = new Provider(issuer, {
    clients,
    findAccount,
    loadExistingGrant,
    jwks: { keys: [{ ...privateKey.export({ format: "jwk" }), kid }] },
    cookies: { keys: cookieKeys },
    claims: {
      openid: ["sub", "amr", "auth_time"],
      profile: ["name", "preferred_username", "groups"],
    },
    pkce: { required: () => true },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    ttl: {
      AccessToken: 300,
      IdToken: 300,
      Interaction: HOUR,
      Grant: 24 * HOUR,
      RefreshToken: 24 * HOUR,
      Session: 24 * HOUR,
    },
    features: {
      devInteractions: { enabled: false },
      revocation: { enabled: true },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          context.body = page(
            "Sign out?",
            `${form}<button form="op.logoutForm" name="logout" value="yes">Yes</button>`,
          );
        },
      },
    },
    renderError(context, error) {
      context.body = error;
    },
  });
  console.log(`signing with ${kid}`);
  return made;
}

async function signIn(request, response) {
  const typed = new URLSearchParams(await text(request));
  const accountId = typed.get("name");
  const account = settings().accounts[accountId];
  if (!account || account.password !== typed.get("password")) {
    response.writeHead(200, { "Content-Type": "text/html" }).end(FORM);
    return;
  }
  const amr = account.code === typed.get("code") ? ["pwd", "otp"] : ["pwd"];
  await provider.interactionFinished(request, response, { login: { accountId, amr } });
}

let provider = withNewKey();
process.on("SIGHUP", () => {
  provider = withNewKey();
});

createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (request, response) => {
  if (request.url.startsWith("/interaction/")) {
    signIn(request, response).catch((error) => response.writeHead(400).end(error.message));
  } else {
    provider.callback()(request, response);
  }
}).listen(new URL(issuer).port);
