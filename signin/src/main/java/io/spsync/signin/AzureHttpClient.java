package io.spsync.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Sends the Azure SDK's few requests through our transport, which spares the product Netty. */
record AzureHttpClient(Transport transport) implements HttpClient {
    @Override
    public Mono<HttpResponse> send(HttpRequest request) {
        return Mono.fromCallable(() -> exchange(request)).subscribeOn(Schedulers.boundedElastic());
    }

    private HttpResponse exchange(HttpRequest request) throws IOException, URISyntaxException {
        BinaryData body = request.getBodyAsBinaryData();
        return new Response(
                request,
                transport.send(new Transport.Request(
                        request.getHttpMethod().name(),
                        request.getUrl().toURI(),
                        request.getHeaders().toMap(),
                        body == null ? null : body.toString())));
    }

    private static final class Response extends HttpResponse {
        private final Transport.Reply reply;

        Response(HttpRequest request, Transport.Reply reply) {
            super(request);
            this.reply = reply;
        }

        @Override
        public int getStatusCode() {
            return reply.status();
        }

        @Override
        @SuppressWarnings("deprecation")
        public @Nullable String getHeaderValue(String name) {
            return getHeaders().getValue(HttpHeaderName.fromString(name));
        }

        @Override
        public HttpHeaders getHeaders() {
            return new HttpHeaders().setAll(reply.headers());
        }

        @Override
        public Flux<ByteBuffer> getBody() {
            return getBodyAsByteArray().map(ByteBuffer::wrap).flux();
        }

        @Override
        public Mono<byte[]> getBodyAsByteArray() {
            return Mono.just(reply.body().getBytes(UTF_8));
        }

        @Override
        public Mono<String> getBodyAsString() {
            return Mono.just(reply.body());
        }

        @Override
        public Mono<String> getBodyAsString(Charset charset) {
            return getBodyAsString();
        }
    }
}
