package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.Connections;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Source;
import io.spsync.signin.Auth;
import io.spsync.signin.Prompter;
import io.spsync.signin.Resource;
import io.spsync.signin.SignIn;

/** Connects the app as the commands connect, except that nobody is watching the terminal. */
record AppConnections(CommandContext context) implements Connections {
    static Connections of(CommandContext context) {
        return new AppConnections(context.unattended());
    }

    @Override
    public Source source(Config config) {
        return context.source(config);
    }

    @Override
    public Destination reader(Config config) {
        return context.reader(config).get();
    }

    @Override
    public Destination writer(Config config) {
        return context.writer(config).get();
    }

    @Override
    public String login(Config config, Auth.User user, Prompter prompter) {
        return new SignIn(config.cloud(), context.sessions()).login(user, Resource.graph(config.cloud()), prompter);
    }
}
