package io.spsync.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.spsync.core.Cloud;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A token service on loopback that refuses any request which departs from Microsoft's documented protocol. */
final class FakeEntra implements AutoCloseable {
    static final String TENANT = "7d3f1c52-4b0e-4f6a-9c1d-2e8b5a7f3c90";
    static final String SECRET = "s3cr+t&~=ü value";
    static final String IDENTITY_HEADER = "local-proof";

    final String clientId;

    final List<String> grants = new CopyOnWriteArrayList<>();
    final List<String> scopes = new CopyOnWriteArrayList<>();
    final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();
    volatile String account = UUID.randomUUID().toString();
    volatile X509Certificate registered;
    volatile String secret = SECRET;
    volatile String refreshToken;

    private final Cloud cloud;
    private final HttpServer server;
    private final List<String> violations = new CopyOnWriteArrayList<>();
    private final Set<String> assertionIds = ConcurrentHashMap.newKeySet();
    private volatile Map<String, String> authorization = Map.of();

    record Refusal(int status, String body) {
        static Refusal of(String error, String description) {
            return new Refusal(
                    error.equals("invalid_client") ? 401 : 400,
                    "{\"error\":\"" + error + "\",\"error_description\":\"" + description + "\"}");
        }
    }

    /** The client id differs each time, since MSAL remembers refusals by it for the life of the JVM. */
    FakeEntra(Cloud cloud) {
        this(cloud, UUID.randomUUID().toString());
    }

    FakeEntra(Cloud cloud, String clientId) {
        this.clientId = clientId;
        this.cloud = cloud;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::handle);
        server.start();
    }

    String origin() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Transport transport() {
        return confined(cloud, origin(), violations::add);
    }

    /** Sends what is meant for the cloud's authority to the origin, and lets nothing else out. */
    static Transport confined(Cloud cloud, String origin, Consumer<String> strays) {
        Transport real = new UrlTransport(Duration.ofSeconds(20));
        return request -> {
            String uri = canonical(request.uri()).replace(cloud.authority() + "/", origin + "/");
            if (!uri.startsWith(origin + "/")) {
                strays.accept("Stray request to " + uri);
                throw new IOException("Not loopback");
            }
            return real.send(
                    new Transport.Request(request.method(), URI.create(uri), request.headers(), request.body()));
        };
    }

    /** China's authority has two names, and MSAL prefers this one. */
    private static String canonical(URI uri) {
        return uri.toString().replace("https://login.partner.microsoftonline.cn/", Cloud.CHINA.authority() + "/");
    }

    /** Plays the browser: the person signs in, and the page posts the answer back to the program. */
    void browse(URI page, UnaryOperator<String> answer) {
        try {
            assertThat(canonical(page)).startsWith(cloud.authority() + "/" + TENANT + "/oauth2/v2.0/authorize?");
            authorization = form(page.getRawQuery());
            assertThat(authorization)
                    .containsEntry("client_id", clientId)
                    .containsEntry("response_type", "code")
                    .containsEntry("response_mode", "form_post")
                    .containsEntry("code_challenge_method", "S256");
            assertThat(authorization.get("redirect_uri")).matches("http://localhost:\\d+/?");
            new UrlTransport(Duration.ofSeconds(20))
                    .send(new Transport.Request(
                            "POST",
                            URI.create(authorization.get("redirect_uri")),
                            Map.of(),
                            answer.apply(authorization.get("state"))));
        } catch (IOException | AssertionError e) {
            violations.add(e.toString());
            throw new IllegalStateException(e);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        int status = 200;
        String body;
        try {
            boolean tokenRequest = !exchange.getRequestURI().getPath().endsWith("/devicecode");
            Refusal refusal = tokenRequest ? refusals.poll() : null;
            if (refusal == null) {
                body = answer(exchange).replace('\'', '"');
            } else {
                status = refusal.status();
                body = refusal.body();
            }
        } catch (Exception | AssertionError e) {
            violations.add(e.toString());
            status = 400;
            body = Refusal.of("invalid_request", "AADSTS900144: refused by the fake")
                    .body();
        }
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json; charset=utf-8");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    private String answer(HttpExchange exchange) throws Exception {
        assertThat(exchange.getRequestHeaders().keySet()).noneMatch(name -> name.matches("(?i)x-client-.*"));
        assertThat(exchange.getRequestHeaders().getFirst("User-Agent")).isEqualTo("SPSync");
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/msi/token")) {
            return managedIdentity(exchange);
        }
        assertThat(exchange.getRequestMethod()).isEqualTo("POST");
        assertThat(exchange.getRequestHeaders().getFirst("Content-Type"))
                .startsWith("application/x-www-form-urlencoded");
        Map<String, String> form = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        assertThat(form).containsEntry("client_id", clientId);
        String scope = Arrays.stream(form.get("scope").split(" "))
                .filter(name -> name.contains("/"))
                .collect(Collectors.joining(" "));
        if (path.equals("/" + TENANT + "/oauth2/v2.0/devicecode")) {
            assertThat(form.get("scope")).contains("offline_access");
            return "{'user_code':'WXYZ1234','device_code':'device-1','verification_uri':'https://microsoft.com/devicelogin',"
                    + "'expires_in':900,'interval':0,'message':'To sign in...'}";
        }
        assertThat(path).isEqualTo("/" + TENANT + "/oauth2/v2.0/token");
        String grant = form.get("grant_type").replace("urn:ietf:params:oauth:grant-type:", "");
        grants.add(grant);
        scopes.add(scope);
        String token =
                "{'token_type':'Bearer','expires_in':3599,'ext_expires_in':3599,'access_token':'" + accessToken() + "'";
        if (grant.equals("client_credentials")) {
            checkClient(form, cloud.authority() + path);
            assertThat(scope).endsWith("/.default");
            return token + "}";
        }
        checkUser(grant, form);
        refreshToken = "refresh-" + grants.size();
        String idToken =
                Jwt.unsigned("{'aud':'%s','tid':'%s','oid':'%s','sub':'s','preferred_username':'megan@contoso.com'}"
                        .formatted(clientId, TENANT, account));
        return token
                + ",'scope':'%s openid profile','refresh_token':'%s','id_token':'%s','client_info':'%s'}"
                        .formatted(
                                scope,
                                refreshToken,
                                idToken,
                                Jwt.part("{'uid':'" + account + "','utid':'" + TENANT + "'}"));
    }

    private String managedIdentity(HttpExchange exchange) {
        assertThat(exchange.getRequestMethod()).isEqualTo("GET");
        assertThat(exchange.getRequestHeaders().getFirst("X-IDENTITY-HEADER")).isEqualTo(IDENTITY_HEADER);
        Map<String, String> query = form(exchange.getRequestURI().getRawQuery());
        assertThat(query).containsKey("api-version");
        grants.add("managed " + query.getOrDefault("client_id", "system"));
        scopes.add(query.get("resource"));
        return "{'access_token':'%s','expires_on':'%s','resource':'%s','token_type':'Bearer'}"
                .formatted(accessToken(), Instant.now().getEpochSecond() + 3600, query.get("resource"));
    }

    private String accessToken() {
        return Jwt.unsigned("{'tid':'" + TENANT + "','oid':'" + account + "','uti':'" + UUID.randomUUID() + "'}");
    }

    private void checkUser(String grant, Map<String, String> form) throws GeneralSecurityException {
        assertThat(form).doesNotContainKeys("client_secret", "client_assertion");
        switch (grant) {
            case "device_code" -> assertThat(form).containsEntry("device_code", "device-1");
            case "refresh_token" -> assertThat(form).containsEntry("refresh_token", refreshToken);
            case "authorization_code" -> {
                assertThat(form)
                        .containsEntry("code", "code-1")
                        .containsEntry("redirect_uri", authorization.get("redirect_uri"));
                assertThat(sha256(form.get("code_verifier").getBytes(UTF_8)))
                        .isEqualTo(authorization.get("code_challenge"));
            }
            default -> throw new AssertionError("Unknown grant " + grant);
        }
    }

    private void checkClient(Map<String, String> form, String tokenUrl) throws Exception {
        if (registered == null) {
            assertThat(form).containsEntry("client_secret", secret).doesNotContainKey("client_assertion");
            return;
        }
        assertThat(form)
                .containsEntry("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer")
                .doesNotContainKey("client_secret");
        String[] parts = form.get("client_assertion").split("\\.");
        Map<String, String> header = Jwt.read(parts[0]);
        Map<String, String> claims = Jwt.read(parts[1]);
        assertThat(header.get("x5t#S256").replace("=", "").replace('+', '-').replace('/', '_'))
                .isEqualTo(sha256(registered.getEncoded()));
        assertThat(claims)
                .containsEntry("iss", clientId)
                .containsEntry("sub", clientId)
                .containsEntry("aud", tokenUrl);
        assertThat(assertionIds.add(claims.get("jti"))).isTrue();
        assertThat(Long.parseLong(claims.get("exp")) - Long.parseLong(claims.get("nbf")))
                .isBetween(1L, 600L);
        assertThat(header.get("alg")).isIn("PS256", "RS256");
        boolean pss = header.get("alg").equals("PS256");
        Signature signature = Signature.getInstance(pss ? "RSASSA-PSS" : "SHA256withRSA");
        if (pss) {
            signature.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
        }
        signature.initVerify(registered.getPublicKey());
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(signature.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
    }

    private static String sha256(byte[] bytes) throws GeneralSecurityException {
        return Jwt.encode(MessageDigest.getInstance("SHA-256").digest(bytes));
    }

    private static Map<String, String> form(String encoded) {
        return Arrays.stream(encoded.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
    }

    @Override
    public void close() {
        server.stop(0);
        assertThat(violations).isEmpty();
    }
}
