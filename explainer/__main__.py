from explainer.apps.cli.main import main

raise SystemExit(main())
