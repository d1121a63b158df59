from explainer.cli.main import main

raise SystemExit(main())
