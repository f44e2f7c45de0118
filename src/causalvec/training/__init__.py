"""One trainer for every model that learns from phrase pairs. Imports only torch, numpy, pandas and pyarrow."""
