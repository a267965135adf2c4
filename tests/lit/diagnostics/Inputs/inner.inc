int   broken   =   in_header;
