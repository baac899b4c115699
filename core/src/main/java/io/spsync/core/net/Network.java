package io.spsync.core.net;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.Timekeeper;
import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The one source of every HTTP client's proxy and trust. Nothing is read or loaded until a connection needs it. A failure
 * that no retry mends has a {@link NetworkRefusal} among its causes.
 */
public final class Network {
    private final ProxyRules rules;
    private final ProxyCheck check;
    private final Optional<String> certificateFile;
    private final Trust trust;
    private final LazySocketFactory sockets;
    private final Authenticator authenticator = new ProxyAuthenticator();
    private final Map<String, String> proxyByHost = new ConcurrentHashMap<>();

    /**
     * A host that this process has reached over TLS.
     *
     * @param proxy its address and where that came from, never its login
     * @param issuer the authority at the top of the certificate's chain
     * @param trustedBy the store or file that has that authority
     */
    public record Contact(String host, Optional<String> proxy, String issuer, String trustedBy) {}

    Network(Map<String, String> environment, @Nullable ProxySelector system, Timekeeper time) {
        this.rules = new ProxyRules(environment, system);
        this.check = new ProxyCheck(time);
        this.certificateFile = variable(environment, "SSL_CERT_FILE");
        List<TrustSource> sources = new ArrayList<>(List.of(TrustSource.java(), TrustSource.system()));
        certificateFile.ifPresent(file -> sources.add(TrustSource.file(file)));
        this.trust = new Trust(sources);
        this.sockets = new LazySocketFactory(trust);
    }

    /** As this process's environment and the system's settings describe it. */
    public static Network current() {
        return Current.NETWORK;
    }

    /**
     * For a program's {@code main}, before any connection: Java reads these properties once. It makes this Java's default
     * too, for the clients that an SDK or a driver builds out of reach, such as AWS's for STS.
     */
    public static void install() {
        Properties properties = System.getProperties();
        String system = System.getProperty("os.name", "");
        properties.putIfAbsent(
                "java.net.useSystemProxies", String.valueOf(system.startsWith("Windows") || system.startsWith("Mac")));
        // Java's own clients otherwise send a proxy no password, and prefer NTLM where it offers both.
        properties.putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
        properties.putIfAbsent("http.auth.preference", "Basic");
        ProxySelector.setDefault(current().rules);
        Authenticator.setDefault(current().authenticator);
        HttpsURLConnection.setDefaultSSLSocketFactory(current().sockets);
    }

    public ProxySelector proxies() {
        return rules;
    }

    public X509TrustManager trust() {
        return trust;
    }

    public SSLSocketFactory sockets() {
        return sockets;
    }

    public SSLContext tls() {
        return sockets.context();
    }

    /** A connection that has sent nothing to its target yet. */
    public HttpURLConnection open(URL url) throws IOException {
        Proxy proxy = route(origin(url));
        HttpURLConnection connection = (HttpURLConnection) url.openConnection(proxy);
        if (connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(sockets);
            secure.setAuthenticator(authenticator);
        }
        return connection;
    }

    /** The first of the target's proxies that answers, once it has agreed to a tunnel. */
    public Proxy route(URI target) throws IOException {
        IOException unavailable = null;
        for (Proxy proxy : rules.choose(target)) {
            try {
                authorize(proxy, target);
                return proxy;
            } catch (ProxyCheck.Unavailable failure) {
                unavailable = failure;
            }
        }
        throw requireNonNull(unavailable);
    }

    /** Makes sure that the proxy agrees to a tunnel, and returns the {@code Proxy-Authorization} to ask it with. */
    public Optional<String> authorize(Proxy proxy, URI target) throws IOException {
        if (proxy.type() != Proxy.Type.HTTP) {
            return Optional.empty();
        }
        InetSocketAddress address = (InetSocketAddress) proxy.address();
        Optional<ProxySetting> setting = settingOf(address);
        Optional<String> authorization = setting.flatMap(ProxySetting::authorization);
        String host = ProxyRules.host(target);
        check.require(address, authorization, host, ProxyRules.port(target));
        proxyByHost.put(
                host,
                ProxyCheck.name(address)
                        + (setting.isPresent() ? " (from HTTPS_PROXY)" : " (from the system's or Java's settings)"));
        return authorization;
    }

    /** A few words on why a host did not answer. They are safe to show, which a client's own message may not be. */
    public static String describe(Throwable failure) {
        return NetworkFailures.describe(failure);
    }

    /** Fails with {@code CONFIG} if {@code HTTPS_PROXY} or {@code SSL_CERT_FILE} is unusable, needed yet or not. */
    public void checkSettings() {
        try {
            rules.setting();
            if (certificateFile.isPresent()) {
                CertificateBundle.read(certificateFile.get());
            }
        } catch (NetworkRefusal unusable) {
            throw unusable.as(ErrorCode.CONFIG);
        }
    }

    public List<Contact> contacts() {
        List<Contact> contacts = new ArrayList<>();
        trust.accepted()
                .forEach((host, accepted) -> contacts.add(new Contact(
                        host, Optional.ofNullable(proxyByHost.get(host)), accepted.issuer(), accepted.source())));
        return contacts;
    }

    /** For each host to which a proxy agreed to connect, the proxy's address and where that came from. */
    public Map<String, String> tunnels() {
        return new TreeMap<>(proxyByHost);
    }

    /**
     * The name may be in any case, as on Windows. Lower case sorts last, and wins as in curl. The value is without the
     * quotes that {@code set NAME="value"} keeps there.
     */
    static Optional<String> variable(Map<String, String> environment, String name) {
        return environment.entrySet().stream()
                .filter(variable -> variable.getKey().equalsIgnoreCase(name))
                .sorted(Map.Entry.<String, String>comparingByKey().reversed())
                .map(variable -> variable.getValue()
                        .strip()
                        .replaceFirst("^([\"'])(.*)\\1$", "$2")
                        .strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private Optional<ProxySetting> settingOf(InetSocketAddress proxy) throws NetworkRefusal {
        return rules.setting().filter(setting -> setting.proxy().address().equals(proxy));
    }

    private static URI origin(URL url) {
        return URI.create(url.getProtocol() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()));
    }

    /** Answers only the proxy of {@code HTTPS_PROXY}, and only while that accepts the password. */
    private final class ProxyAuthenticator extends Authenticator {
        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            if (getRequestorType() != RequestorType.PROXY || !"Basic".equalsIgnoreCase(getRequestingScheme())) {
                return null;
            }
            InetSocketAddress proxy = InetSocketAddress.createUnresolved(getRequestingHost(), getRequestingPort());
            try {
                authorize(new Proxy(Proxy.Type.HTTP, proxy), origin(getRequestingURL()));
                return settingOf(proxy).flatMap(ProxySetting::authentication).orElse(null);
            } catch (IOException refused) {
                return null;
            }
        }
    }

    private static final class Current {
        static final Network NETWORK = new Network(System.getenv(), ProxySelector.getDefault(), Timekeeper.SYSTEM);
    }
}
